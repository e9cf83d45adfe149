//! Checks and compiles fire, close combat, hits and morale.

use super::RuleChecker;
use crate::engine::dice::Die;
use crate::engine::rules::attack::ModifierFile;
use crate::engine::rules::file::{
    AttackFile, DefeatFile, DieIsHitsFile, HitsFile, HitsMethodFile, OpposedFile, ToHitFile,
};
use crate::engine::rules::morale::MoraleFile;
use crate::engine::rules::ours::Ours;
use crate::engine::rules::{
    AttackRule, Defeat, GeneralRisk, Grade, HitMethod, HitRule, Method, Modifier, MoraleRule, Opposed, Strength, ToHit,
};

impl RuleChecker {
    pub(super) fn attack(&mut self, key: &str, attack: AttackFile, melee: Option<&AttackRule>) -> AttackRule {
        match (attack, melee) {
            (AttackFile::ToHit(file), _) => self.dice_to_hit(key, file),
            (AttackFile::DieIsHits(file), _) => self.die_is_hits(key, file),
            (AttackFile::Opposed(file), _) => self.opposed(key, file),
            (AttackFile::AsMelee {}, Some(melee)) => melee.clone(),
            (AttackFile::AsMelee {}, None) => {
                self.found.add("melee.method", "Only [fire] can be \"as-melee\". Use to-hit, die-is-hits or opposed.");
                AttackRule::new(Die::D6, Method::Opposed(Opposed::default()), Vec::new(), Ours::default())
            }
        }
    }

    fn dice_to_hit(&mut self, key: &str, file: ToHitFile) -> AttackRule {
        let at = |name: &str| format!("{key}.{name}");
        self.die(key, file.die);
        self.found.within(at("need"), file.need, 1..=40);
        self.found.within(at("always-misses"), file.always_misses, 0..=file.die.0.saturating_sub(1));
        let lowest = file.always_misses.saturating_add(1);
        if let Some(face) = file.always_hits {
            self.found.within(at("always-hits"), face, lowest..=file.die.0);
        }
        self.found.within(at("figures-a-die"), file.figures_a_die.unwrap_or(1), 1..=20);
        let keys = "die need needs or-under always-misses always-hits figures-a-die general-rerolls strikes-first \
            unanswered volley one-sided rounds-down";
        self.ours(key, &file.ours, keys);
        let needs = file.needs.into_iter().map(|(id, score)| {
            self.found.within(at(&format!("needs.{id}")), score, 1..=40);
            let words = self.words(&at("needs"), std::slice::from_ref(&id));
            (id, words, score)
        });
        let method = Method::ToHit(ToHit {
            is_die_the_hits: false,
            one_sided: file.one_sided,
            rounds_down: file.rounds_down,
            needs: needs.collect(),
            need: file.need,
            or_under: file.or_under,
            always_misses: file.always_misses,
            always_hits: file.always_hits,
            figures_a_die: file.figures_a_die,
            general_rerolls: file.general_rerolls,
            strikes_first: self.word(&at("strikes-first"), &file.strikes_first),
            unanswered: self.word(&at("unanswered"), &file.unanswered),
            volley: file.volley.map(|volley| (self.words(&at("volley"), &[volley.troops]), volley.need)),
        });
        AttackRule::new(file.die, method, self.modifiers(key, file.modifiers), file.ours)
    }

    fn die_is_hits(&mut self, key: &str, file: DieIsHitsFile) -> AttackRule {
        let DieIsHitsFile { die, one_sided, rounds_down, modifiers, ours } = file;
        self.die(key, die);
        self.ours(key, &ours, "method die one-sided rounds-down");
        let method = ToHit { is_die_the_hits: true, one_sided, rounds_down, need: 1, ..ToHit::default() };
        AttackRule::new(die, Method::ToHit(method), self.modifiers(key, modifiers), ours)
    }

    fn defeat(&mut self, key: &str, row: DefeatFile) -> Defeat {
        self.share(key, row.under.or(row.at_most));
        self.found.within(format!("{key}.lose"), row.lose.0, 0..=Strength::MOST.0);
        let loser = self.words(&format!("{key}.loser"), &row.loser);
        let winner = self.words(&format!("{key}.winner"), &row.winner);
        let DefeatFile { under, at_most, lose, removed, retreat, .. } = row;
        Defeat { under, at_most, loser, winner, lose, removed, retreat }
    }

    /// For a throw that scores no hits.
    fn forbid_scaling(&mut self, table: &str, modifiers: &[ModifierFile]) {
        for (index, modifier) in modifiers.iter().enumerate().filter(|(_, modifier)| modifier.hits.is_some()) {
            let message = format!(
                "\"{}\" halves or doubles hits, and this throw scores none. Make it add a number.",
                modifier.name
            );
            self.found.add(format!("{table}.modifiers.{index}.hits"), message);
        }
    }

    fn opposed(&mut self, key: &str, file: OpposedFile) -> AttackRule {
        self.die(key, file.die);
        self.ours(key, &file.ours, "die adds tie one-sided unharmed gives-way results");
        self.forbid_scaling(key, &file.modifiers);
        let is_for_any =
            |row: &DefeatFile| row.under.or(row.at_most).is_none() && row.loser.is_empty() && row.winner.is_empty();
        if !file.results.first().is_some_and(is_for_any) {
            self.found.add(
                format!("{key}.results"),
                "The first result is for any defeat. Start with one such as { lose = 1 }.",
            );
        }
        let rows = file.results.into_iter().enumerate();
        let results = rows.map(|(index, row)| self.defeat(&format!("{key}.results.{index}"), row)).collect();
        let method = Method::Opposed(Opposed {
            adds: file.adds,
            tie: file.tie,
            one_sided: file.one_sided,
            unharmed: self.word(&format!("{key}.unharmed"), &file.unharmed),
            gives_way: self.word(&format!("{key}.gives-way"), &file.gives_way),
            results,
        });
        AttackRule::new(file.die, method, self.modifiers(key, file.modifiers), file.ours)
    }

    fn modifiers(&mut self, table: &str, modifiers: Vec<ModifierFile>) -> Vec<Modifier> {
        if modifiers.len() > Modifier::MOST {
            self.found
                .add(format!("{table}.modifiers"), format!("There may be {} modifiers. Remove some.", Modifier::MOST));
        }
        let each = modifiers.into_iter().enumerate().map(|(index, modifier)| {
            let key = |name: &str| format!("{table}.modifiers.{index}.{name}");
            self.found.within(key("add"), modifier.add, -20..=20);
            Modifier {
                own: self.words(&key("own"), &modifier.own),
                own_not: self.words(&key("own-not"), &modifier.own_not),
                enemy: self.words(&key("enemy"), &modifier.enemy),
                enemy_not: self.words(&key("enemy-not"), &modifier.enemy_not),
                name: modifier.name,
                add: modifier.add,
                scale: modifier.hits,
                only: modifier.only,
                ours: modifier.ours,
            }
        });
        each.collect()
    }

    pub(super) fn hits(&mut self, hits: Option<HitsFile>, qualities: &[Grade], is_needed: bool) -> HitRule {
        const KEY: &str = "hits.loses-up-to";
        let Some(HitsFile { method, die, loses_up_to, sudden_death, ours }) = hits else {
            if is_needed {
                self.found
                    .add("melee", "Dice are thrown to hit, but nothing says what a hit does. Add a [hits] table.");
            }
            return HitRule { method: HitMethod::Lose, sudden_death: false, ours: Ours::default() };
        };
        self.die("hits", die);
        self.ours("hits", &ours, "method die loses-up-to sudden-death");
        if method != HitsMethodFile::Settle && !loses_up_to.is_empty() {
            self.found.add(KEY, "Only the method \"settle\" uses this. Remove it.");
        }
        for (id, &face) in &loses_up_to {
            self.found.within(format!("{KEY}.{id}"), face, 0..=die.0);
            self.quality(KEY, id, qualities);
        }
        let number = |Grade { id, .. }: &Grade| {
            if !loses_up_to.contains_key(id) {
                self.found.add(KEY, format!("There is no number for \"{id}\". Add one, such as {id} = 3."));
            }
            (self.vocabulary.flag(id), loses_up_to.get(id).copied().unwrap_or_default())
        };
        let method = match method {
            HitsMethodFile::Settle => HitMethod::Settle { die, loses_up_to: qualities.iter().map(number).collect() },
            HitsMethodFile::Remove => HitMethod::Remove,
            HitsMethodFile::Lose => HitMethod::Lose,
            HitsMethodFile::Choose => HitMethod::Choose,
            HitsMethodFile::Save => HitMethod::Save { die },
        };
        HitRule { method, sudden_death, ours }
    }

    pub(super) fn general_risk(&mut self, risk: &GeneralRisk) {
        self.found.within("generals.dice", risk.dice, 1..=4);
        self.die("generals", risk.die);
        self.ours("generals", &risk.ours, "dice die killed-on killed-up-to killed-up-to-if-removed");
        if risk.killed_on.is_none() && risk.low(true) == 0 {
            self.found.add("generals", "No throw kills a general. Add killed-on or killed-up-to, or remove the table.");
        }
    }

    pub(super) fn morale(&mut self, file: MoraleFile) -> MoraleRule {
        self.die("morale", file.die);
        self.forbid_scaling("morale", &file.modifiers);
        self.found.within("morale.dice", file.dice, 1..=6);
        let keys = "when after-losing dice die extra-die steady steady-by-quality shaken retreat shaken-at-best lost-by \
            less-excess head-count holds-back-up-to";
        self.ours("morale", &file.ours, keys);
        let head_count = file.head_count.map(|count| {
            self.found.within("morale.head-count.figures-a-die", count.figures_a_die, 2..=60);
            (self.words("morale.head-count", &[count.troops]), count.figures_a_die)
        });
        let by_quality = file.steady_by_quality.into_iter();
        MoraleRule {
            steady_by_quality: by_quality
                .map(|(id, total)| (self.words("morale.steady-by-quality", &[id]), total))
                .collect(),
            extra_die: self.word("morale.extra-die", &file.extra_die),
            shaken_at_best: self.word("morale.shaken-at-best", &file.shaken_at_best),
            modifiers: self.modifiers("morale", file.modifiers),
            head_count,
            when: file.when,
            after_losing: file.after_losing,
            dice: file.dice,
            die: file.die,
            steady: file.steady,
            shaken: file.shaken,
            retreat: file.retreat,
            lost_by: file.lost_by,
            less_excess: file.less_excess,
            holds_back_up_to: file.holds_back_up_to,
            ours: file.ours,
        }
    }
}
