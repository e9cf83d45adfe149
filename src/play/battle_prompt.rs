//! The questions of a battle, in words. On the command line a unit goes by its number, from 1.

use super::prompt::{die_offers, offer, seat_offer, way_offer};
use super::{Answer, Fighting, Offer, Prompt};
use crate::army::Fate;
use crate::battle::{Choice, Correction, Fight, Phase, Remains, UnitIx, Venue};
use crate::board::Area;
use crate::campaign::Way;
use crate::combat::{Response, Stage};
use crate::game::{Game, Need, Pair, Role};
use crate::prose::{chance_in_words, needed, objective, result_headline, unit_name, verdict_sentence};
use crate::rules::Strength;
use crate::text::{signed, slug, spelt};

fn number(unit: UnitIx) -> u16 {
    unit.0 + 1
}

impl Fighting {
    pub(super) fn prompt(&self, need: Need) -> Prompt {
        let options = match need {
            Need::Throw(_, die) => die_offers(die),
            Need::Choice(_) => {
                self.battle.legal(&self.state).into_iter().map(|choice| self.choice_offer(choice)).collect()
            }
            Need::Nothing => vec![offer("accept", "Record the result", Answer::Accept)],
        };
        let (title, text) = self.question();
        let mut also = vec![way_offer(Way::Enter)];
        if need != Need::Nothing {
            also.extend(self.exits());
            let is_deploying = matches!(self.state.phase, Phase::Deploy { .. });
            also.extend(is_deploying.then(|| offer("deploy", "Deploy the rest for me", Answer::ComputerDeploy)));
            also.extend(if self.way == Way::Assist { self.corrections() } else { self.commands() });
        }
        Prompt { also, ..Prompt::new(title, text, options) }
    }

    fn name(&self, unit: UnitIx) -> String {
        unit_name(&self.battle.engagement, unit)
    }

    fn side_name(&self, side: Role) -> &str {
        &self.battle.engagement.forces[side].banner.name
    }

    fn area_name(&self, area: Area) -> String {
        self.battle.engagement.area_name(&self.battle.board, area)
    }

    fn question(&self) -> (String, String) {
        let (state, active) = (&self.state, self.side_name(self.state.active));
        let titled = |title: &str, text: String| (title.to_owned(), text);
        match state.phase {
            Phase::Deploy { side, unit: None } => {
                let rest = if self.battle.board.id.reserves { " The rest stay in reserve." } else { "" };
                (format!("{} deploys", self.side_name(side)), format!("Pick a unit, then where it stands.{rest}"))
            }
            Phase::Deploy { unit: Some(unit), .. } => {
                titled("Deployment", format!("Pick a place for {}.", self.name(unit)))
            }
            Phase::Initiative { side } => {
                let other = match (side, state.activations.attacker, state.activations.defender) {
                    (Role::Defender, thrown, _) => format!("{} threw {thrown}. ", self.side_name(Role::Attacker)),
                    (Role::Attacker, _, 1..) => "The dice were level. ".to_owned(),
                    (Role::Attacker, ..) => String::new(),
                };
                titled(
                    "Initiative",
                    format!("{other}{} throws for how many units it may activate.", self.side_name(side)),
                )
            }
            Phase::Order { side } => {
                let (own, enemy) = (state.activations[side], state.activations[side.other()]);
                titled("Who goes first?", format!("{} threw {own} against {enemy}, and chooses.", self.side_name(side)))
            }
            Phase::Pick => (format!("{active} to act"), self.activation_words()),
            Phase::Act { unit } => {
                (format!("{active} to act"), format!("Pick a move or a target for {}.", self.name(unit)))
            }
            Phase::Escort { unit, general } => titled(
                "The general",
                format!("Does {} go with {}? It costs no activation.", self.name(general), self.name(unit)),
            ),
            Phase::FollowUp { unit } => {
                titled("Attack?", format!("{} may attack an enemy in the next square.", self.name(unit)))
            }
            Phase::Foe { unit } => titled("Engaged", format!("{} must fight a round. Against whom?", self.name(unit))),
            Phase::Fight(fight) => titled(fight.combat.attack.name(), self.combat_words(fight)),
            Phase::Retreat { unit, .. } => titled("Retreat", format!("Pick the way back for {}.", self.name(unit))),
            Phase::Advance { unit, to } => titled(
                "Follow up?",
                format!("{} may take the emptied square, {}.", self.name(unit), self.area_name(to)),
            ),
            Phase::Ground => (format!("End of turn {}", state.turn), self.ground_words()),
            Phase::Withdrawal { side, .. } => (
                format!("End of turn {}", state.turn),
                format!("{} may fight on, or withdraw and lose †.", self.side_name(side)),
            ),
            Phase::Outflank { unit } => {
                titled("Outflanking", format!("{} may strike to either side.", self.name(unit)))
            }
            Phase::Replace { side, to, .. } => titled(
                "Bring up a reserve",
                format!("{} must fill {} from its reserve.", self.side_name(side), self.area_name(to)),
            ),
            Phase::Over(verdict) => {
                let engagement = &self.battle.engagement;
                (result_headline(engagement, verdict.result), verdict_sentence(engagement, verdict))
            }
        }
    }

    fn activation_words(&self) -> String {
        let left = self.state.activations[self.state.active];
        match self.battle.venue() {
            Venue::Table => format!(
                "Activate up to {} on the table. For a combat, pick the attacker and then its target.",
                spelt(left, "unit")
            ),
            Venue::Board if self.state.turn == 0 => {
                "The defender may move one unit before the battle begins.".to_owned()
            }
            Venue::Board => {
                format!("Pick a unit, then a lit square or target. It has {} left.", spelt(left, "activation"))
            }
        }
    }

    fn ground_words(&self) -> String {
        let wins = Role::BOTH.map(|side| {
            Some(format!("{} wins if it stands in {}.", self.side_name(side), objective(&self.battle, side)?))
        });
        format!("{} Does either?", wins.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }

    fn combat_words(&self, fight: Fight) -> String {
        let (rules, combat) = (&self.battle.rules, fight.combat);
        let name = |role| self.name(fight.units[role]);
        match combat.stage {
            Stage::Strike { by, .. } => {
                let score = combat.score(rules, by);
                let modifiers = score
                    .modifiers(combat.method(rules))
                    .map(|one| format!(", {} {}", one.name.to_lowercase(), signed(one.add)));
                let sum = format!("basic {}{}", score.basic, modifiers.collect::<String>());
                format!(
                    "Throw for {} against {} ({sum}): {} hits, {}.",
                    name(by),
                    name(by.other()),
                    needed(score),
                    chance_in_words(score)
                )
            }
            Stage::Settle { on } => {
                format!(
                    "A hit on {}. Throw for its effect: up to {} costs 1 SP.",
                    name(on),
                    combat.loses_up_to(rules, on)
                )
            }
            Stage::Respond { on } => {
                format!("{} may retreat, or stand and lose 1 SP of {}.", name(on), combat.strength_left(on))
            }
            Stage::RiskGeneral { on, faces } => {
                let (dice, total) = rules.generals.as_ref().map_or((0, 0), |risk| (risk.dice, risk.killed_on));
                let which = faces.iter().flatten().count() + 1;
                format!(
                    "The general with {} is at risk: a total of {total} kills him. Throw die {which} of {dice}.",
                    name(on)
                )
            }
            Stage::Over => String::new(),
        }
    }

    pub fn choice_offer(&self, choice: Choice) -> Offer {
        let fixed = |id: &str, label: &str| (id.to_owned(), label.to_owned());
        let (id, label) = match choice {
            Choice::Unit(unit) => (format!("unit:{}", number(unit)), self.name(unit)),
            Choice::Area(area) => (format!("to:{}", self.area_id(area)), format!("To {}", self.area_name(area))),
            Choice::Fire(unit) => (format!("fire:{}", number(unit)), format!("Fire on {}", self.name(unit))),
            Choice::Attack(unit) => (format!("attack:{}", number(unit)), format!("Attack {}", self.name(unit))),
            Choice::Done => match self.state.phase {
                Phase::Deploy { .. } => fixed("done", "Finish deploying"),
                Phase::FollowUp { .. } => fixed("done", "No attack"),
                _ if self.state.turn == 0 => fixed("done", "Begin the battle"),
                _ => fixed("done", "End this side’s turn"),
            },
            Choice::GoFirst(true) => fixed("first", "Go first"),
            Choice::GoFirst(false) => fixed("second", "Go second"),
            Choice::TakeGeneral(true) => fixed("with-general", "He goes too"),
            Choice::TakeGeneral(false) => fixed("without-general", "He stays"),
            Choice::Respond(Response::Retreat) => fixed("retreat", "Retreat"),
            Choice::Respond(Response::Stand) => fixed("stand", "Stand and lose 1 SP"),
            Choice::Advance(true) => fixed("advance", "Advance"),
            Choice::Advance(false) => fixed("hold", "Stay put"),
            Choice::Holding(Pair { attacker: false, defender: false }) => fixed("held:neither", "Neither: next turn"),
            Choice::Holding(Pair { attacker: true, defender: true }) => fixed("held:both", "Both do"),
            Choice::Holding(holding) => {
                let side = if holding.attacker { Role::Attacker } else { Role::Defender };
                (format!("held:{}", side.id()), format!("{} does", self.side_name(side)))
            }
            Choice::Withdraw(false) => fixed("fight-on", "Fight on"),
            Choice::Withdraw(true) => fixed("withdraw", "Withdraw"),
        };
        offer(id, label, Answer::Choice(choice))
    }

    fn area_id(&self, area: Area) -> String {
        slug(self.area_name(area).rsplit(' ').next().unwrap_or_default())
    }

    /// The ways to end a battle early, other than entering its result.
    fn exits(&self) -> Vec<Offer> {
        let withdraw = |id: &str, label: String, sides| {
            offer(format!("withdraw:{id}"), label, Answer::Correct(Correction::Withdraw(sides)))
        };
        let alone = |side: Role| {
            withdraw(side.id(), format!("{} withdraws", self.side_name(side)), Pair::each(|role| role == side))
        };
        vec![
            Offer { label: "Let the computer finish it".to_owned(), ..way_offer(Way::Resolve) },
            alone(Role::Attacker),
            alone(Role::Defender),
            withdraw("both", "Both withdraw".to_owned(), Pair::new(true, true)),
        ]
    }

    fn commands(&self) -> Vec<Offer> {
        let change = |side: Role| {
            let seat = self.seats[side].other();
            seat_offer(side.id(), self.side_name(side), seat, Answer::Command { side, seat })
        };
        vec![change(Role::Attacker), change(Role::Defender), offer("step", "Play one move", Answer::ComputerMove)]
    }

    /// Every correction by hand that the battle would take just now.
    fn corrections(&self) -> Vec<Offer> {
        let (battle, state) = (&self.battle, &self.state);
        let mut all: Vec<(String, String, Correction)> = Vec::new();
        if let Phase::Fight(fight) = state.phase {
            for role in Role::BOTH {
                for tick in battle.ticks(state, &fight, role) {
                    let verb = if tick.on { "untick" } else { "tick" };
                    let label = format!(
                        "{}: {}{}",
                        self.name(fight.units[role]),
                        if tick.on { "not " } else { "" },
                        tick.name.to_lowercase()
                    );
                    all.push((
                        format!("{verb}:{}:{}", role.id(), tick.id),
                        label,
                        Correction::Tick { role, word: tick.word, on: !tick.on },
                    ));
                }
                for add in (-3..=3).filter(|&add| add != fight.combat.fighters[role].extra) {
                    let label = format!("{}: other modifier {}", self.name(fight.units[role]), signed(add));
                    all.push((format!("mod:{}:{add}", role.id()), label, Correction::Extra { role, add }));
                }
            }
            all.push(("switch".into(), format!("{} instead", fight.combat.attack.other().name()), Correction::Switch));
            all.push(("call-off".into(), "Call off this combat".into(), Correction::CallOff));
        }
        for unit in battle.engagement.all() {
            for (id, label, remains) in
                self.possible_remains(unit).into_iter().filter(|other| other.2 != state[unit].remains)
            {
                all.push((
                    format!("set:{}:{id}", number(unit)),
                    format!("{}: {label}", self.name(unit)),
                    Correction::Remains { unit, remains },
                ));
            }
            all.extend(self.rearrangements(unit));
        }
        let turns = [state.turn.saturating_sub(1), state.turn + 1];
        all.extend(turns.map(|turn| (format!("turn:{turn}"), format!("Make it turn {turn}"), Correction::Turn(turn))));
        all.retain(|(.., correction)| {
            battle.correct(&mut state.clone(), *correction, &mut crate::game::Unrecorded).is_ok()
        });
        all.into_iter().map(|(id, label, correction)| offer(id, label, Answer::Correct(correction))).collect()
    }

    /// Changes to whom a unit is engaged with, or to the sector that it stands in.
    pub fn rearrangements(&self, unit: UnitIx) -> Vec<(String, String, Correction)> {
        let (battle, state, side) = (&self.battle, &self.state, self.battle.troop(unit).side);
        if battle.troop(unit).is_general || !battle.is_present(state, unit) {
            return Vec::new();
        }
        let engage = |enemy: UnitIx| {
            let engaged = state.foes(unit).all(|foe| foe != enemy);
            let (verb, words) = if engaged { ("engage", "engaged with") } else { ("free", "no longer engaged with") };
            let label = format!("{}: {words} {}", self.name(unit), self.name(enemy));
            (
                format!("{verb}:{}:{}", number(unit), number(enemy)),
                label,
                Correction::Engage { units: Pair::new(unit, enemy), engaged },
            )
        };
        let place = |to: Area| {
            let label = format!("{}: to {}", self.name(unit), self.area_name(to));
            (format!("place:{}:{}", number(unit), self.area_id(to)), label, Correction::Place { unit, to })
        };
        match battle.venue() {
            Venue::Table => battle.fighting(state, side.other()).map(engage).collect(),
            Venue::Board => {
                let areas = battle.board.baseline(side).iter().copied().chain(battle.board.reserve(side));
                areas.filter(|&area| Some(area) != state[unit].at).map(place).collect()
            }
        }
    }

    /// Every state that a unit could be left in, from the best to the worst, each with an id and a label.
    pub fn possible_remains(&self, unit: UnitIx) -> Vec<(String, String, Remains)> {
        let unit = self.battle.engagement.unit(unit);
        if unit.is_general() {
            let fates = [Fate::Killed, Fate::Captured].map(|fate| (fate.name(), Remains::fallen(fate)));
            let all = [("safe", Remains::left(unit.strength))].into_iter().chain(fates);
            return all.map(|(word, remains)| (word.to_owned(), word.to_owned(), remains)).collect();
        }
        let label = |left: u32| if left == 0 { "destroyed".to_owned() } else { format!("{left} SP left") };
        (0..=unit.strength.0).rev().map(|left| (left.to_string(), label(left), Remains::left(Strength(left)))).collect()
    }

    pub(super) fn form_prompt(&self) -> Prompt {
        let (engagement, Some(form)) = (&self.battle.engagement, &self.form) else { return Prompt::default() };
        let results = engagement.possible_results(&form.remains).into_iter();
        let results =
            results.map(|result| offer(result.id(), result_headline(engagement, result), Answer::Result(result)));
        let reports = |unit: UnitIx, prefix: String| {
            let each = self.possible_remains(unit).into_iter();
            each.map(move |(id, label, remains)| {
                offer(
                    format!("{prefix}{id}"),
                    format!("{}: {label}", self.name(unit)),
                    Answer::Report { unit, remains },
                )
            })
        };
        let mut also = vec![offer("back", "Go back", Answer::Back)];
        let (text, options) = if form.next.index() < engagement.unit_count() {
            also.extend(results);
            (format!("How did {} end the battle?", self.name(form.next)), reports(form.next, String::new()).collect())
        } else {
            ("Who won?".to_owned(), results.collect())
        };
        also.extend(engagement.all().flat_map(|unit| reports(unit, format!("set:{}:", number(unit)))));
        Prompt { also, ..Prompt::new("Enter the result", text, options) }
    }
}
