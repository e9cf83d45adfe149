//! What a battle is asking, as a title and a sentence or two.

use crate::engine::battle::{BattleState, Fight, Lot, Period, Phase, Trial, UnitIx, Venue};
use crate::engine::combat::{CombatStage, Morale, MoraleTest, Volley};
use crate::engine::game::Role;
use crate::engine::rules::TurnRule;
use crate::engine::text::{counted, joined, possessive, spelt};
use crate::engine::view::Fighting;
use crate::present::prose::{
    addends, aims, bracketed, chance_in_words, formation_name, modifiers, morale_modifiers, morale_target, needed,
    objective, occasion_in_words, period_name, result_headline, verdict_sentence,
};

impl Fighting {
    pub(super) fn question(&self) -> (String, String) {
        let battle = &self.battle;
        let state = &self.state;
        let noun = self.battle.board.id.noun();
        let titled = |title: &str, text: String| (title.to_owned(), text);
        let acting = |unit: UnitIx| format!("{} to act", self.side_name(battle.troop(unit).side));
        let turn_end = format!("End of turn {}", state.turn);
        match state.phase {
            Phase::Deploy { side, unit: None } => {
                let rest = if battle.board.id.reserves { " The rest stay in reserve." } else { "" };
                (format!("{} deploys", self.side_name(side)), format!("Pick a unit, then where it stands.{rest}"))
            }
            Phase::Deploy { unit: Some(unit), .. } => {
                titled("Deployment", format!("Pick a place for {}.", self.name(unit)))
            }
            Phase::Initiative { side } => titled("Initiative", self.initiative_words(side)),
            Phase::Order { side } => {
                let own = state.activations[side];
                let enemy = state.activations[side.other()];
                titled("Who goes first?", format!("{} threw {own} against {enemy}, and chooses.", self.side_name(side)))
            }
            Phase::Draw { side } => self.draw_words(side),
            Phase::Pick => (self.part_title(), self.part_words()),
            Phase::Act { unit } => (acting(unit), format!("Pick a move or a target for {}.", self.name(unit))),
            Phase::Escort { unit, companion } => titled(
                if battle.troop(companion).is_general { "The general" } else { "Move together?" },
                format!("Does {} go with {}? It costs no activation.", self.name(companion), self.name(unit)),
            ),
            Phase::FollowUp { unit } => {
                titled("Anything more?", format!("{} may still do what is lit.", self.name(unit)))
            }
            Phase::Foe { unit } => titled("Engaged", format!("{} must fight a round. Against whom?", self.name(unit))),
            Phase::Fight(fight) => titled(battle.rules.attack_name(fight.combat.attack), self.combat_words(&fight)),
            Phase::Morale { unit, test, .. } => titled("Morale", self.morale_words(unit, &test)),
            Phase::Trial { side, trial } => self.trial_words(side, trial),
            Phase::OwnThrow(die) => (format!("A {die}"), "It is noted in the log.".to_owned()),
            Phase::Retreat { unit, .. } => titled("Retreat", format!("Pick the way back for {}.", self.name(unit))),
            Phase::Retire { unit, .. } => titled("Retire?", format!("{} may fall back one {noun}.", self.name(unit))),
            Phase::Advance { unit, to } => titled(
                "Follow up?",
                format!("{} may take the emptied {noun}, {}.", self.name(unit), self.area_name(to)),
            ),
            Phase::Supply => titled("Supply", self.supply_words()),
            Phase::Ground => {
                let stands = Role::BOTH
                    .map(|side| Some(format!("{} stand in {}", self.side_name(side), objective(battle, side)?)));
                (turn_end, format!("Does {}?", joined(&stands.into_iter().flatten().collect::<Vec<_>>(), "or does")))
            }
            Phase::Withdrawal { side, .. } => {
                (turn_end, format!("{} may fight on, or withdraw and lose †.", self.side_name(side)))
            }
            Phase::Sector { side } => {
                titled("Which sector?", format!("{} picks a sector to fight.", self.side_name(side)))
            }
            Phase::Outflank { unit } => {
                titled("Outflanking", format!("{} may strike to either side.", self.name(unit)))
            }
            Phase::Replace { side, to } => titled(
                "Bring up a reserve",
                format!("{} must fill {} from its reserve.", self.side_name(side), self.area_name(to)),
            ),
            Phase::Over(verdict) => {
                (result_headline(&battle.engagement, verdict.result), verdict_sentence(&battle.engagement, verdict))
            }
        }
    }

    /// What the die that another state wants is for, in a few words.
    pub fn purpose_of_die(&self, state: BattleState) -> String {
        match state.phase {
            Phase::Initiative { side } => format!("{} initiative", possessive(self.side_name(side))),
            Phase::Fight(fight) => {
                format!("{} against {}", self.name(fight.units.attacker), self.name(fight.units.defender))
            }
            _ => Self { state, ..self.clone() }.question().0.to_lowercase(),
        }
    }

    /// What holds for the whole battle: the weather, and how each side wins.
    pub fn standing_orders(&self) -> Vec<String> {
        let battle = &self.battle;
        let state = &self.state;
        let weather = state
            .weather
            .and_then(|row| battle.rules.weather.get(usize::from(row)))
            .map(|row| format!("Weather: {}.", row.name.to_lowercase()));
        let exhausted = Role::BOTH.into_iter().filter(|&side| battle.is_exhausted(state, side));
        let exhausted =
            exhausted.map(|side| format!("{} is exhausted: it may not advance or charge.", self.side_name(side)));
        let aims = if battle.engagement.terms.binds_sides() { aims(battle) } else { Vec::new() };
        weather.into_iter().chain(exhausted).chain(aims).collect()
    }

    fn initiative_words(&self, side: Role) -> String {
        let other = match (side, self.state.activations.attacker, self.state.activations.defender) {
            (Role::Defender, thrown, _) => format!("{} threw {thrown}. ", self.side_name(Role::Attacker)),
            (Role::Attacker, _, 1..) => "The dice were level. ".to_owned(),
            (Role::Attacker, ..) => String::new(),
        };
        let aim = if self.battle.initiative_counts() { "how many units it may activate" } else { "who goes first" };
        format!("{other}{} throws for {aim}.", self.side_name(side))
    }

    fn draw_words(&self, side: Role) -> (String, String) {
        let battle = &self.battle;
        let state = &self.state;
        match (&battle.rules.turn, battle.undealt(state)) {
            (TurnRule::FormationCards {}, Some(first)) => (
                "Deal a card".to_owned(),
                format!("Deal one to {}. The lowest acts first †.", formation_name(&battle.engagement, first)),
            ),
            (TurnRule::ChitCup { .. }, _) => (
                "Draw a chit".to_owned(),
                format!("{} has {} left this turn.", self.side_name(side), spelt(state.draws[side], "draw")),
            ),
            _ => {
                ("Turn a card".to_owned(), format!("The pack has {} left.", counted(battle.lots(state).len(), "card")))
            }
        }
    }

    fn part_title(&self) -> String {
        let battle = &self.battle;
        let state = &self.state;
        match (state.lot, state.period) {
            _ if !battle.keeps_sequence() => "The rosters".to_owned(),
            (Some(Lot::Dealt(first, _)), _) => formation_name(&battle.engagement, first),
            (_, Period::Action) if battle.is_free_for_all(state) => "Both sides act".to_owned(),
            (_, period) if battle.is_free_for_all(state) => period_name(period).to_owned(),
            (_, Period::Guns) => format!("{} guns", possessive(self.side_name(state.active))),
            (_, Period::Movement) => format!("{} to move", self.side_name(state.active)),
            (_, Period::Combat) => format!("{} to attack", self.side_name(state.active)),
            _ => format!("{} to act", self.side_name(state.active)),
        }
    }

    fn part_words(&self) -> String {
        let battle = &self.battle;
        let state = &self.state;
        let is_table = self.battle.venue() == Venue::Table;
        let left = state.activations[state.active];
        let reaches = self.reaches();
        let rule = match (state.lot, state.period) {
            _ if !battle.keeps_sequence() && !battle.rules.is_stand_in => {
                return "Cross off losses as they fall. For the sums of a combat, pick the attacker and then its target.".to_owned();
            }
            _ if battle.rules.is_stand_in => {
                return "Play by your own book. Mark losses on the rosters, and throw any dice here.".to_owned();
            }
            (_, Period::SetUp) => return "The defender may move one unit before the battle begins.".to_owned(),
            (Some(Lot::Unit(unit)), _) => format!("{} may act.", self.name(unit)),
            (Some(Lot::Brigade(first)), _) => format!(
                "Units of {} that are in cohesion may move, but not fight.",
                formation_name(&battle.engagement, first)
            ),
            (Some(Lot::Brigadier(general)), _) => {
                format!("One of {}’s units within {} may act, even again.", self.name(general), reaches.0)
            }
            (Some(Lot::Commander), _) => {
                format!("Any one unit may act, or all within {} of the commander, even again.", reaches.1)
            }
            (Some(Lot::Leadership(general)), _) if state.is_counted => {
                format!("{} may activate one unit next to him.", self.name(general))
            }
            (Some(Lot::Leadership(general)), _) => format!("The other units near {} may act.", self.name(general)),
            (Some(Lot::Dealt(_, card)), _) => format!("It acts on the {card}."),
            (_, Period::Guns) if !is_table => {
                "Name each gun’s target; both sides’ fire then takes effect together.".to_owned()
            }
            (_, Period::Guns | Period::Shooting) => "Both sides fire, with effects applied together.".to_owned(),
            (_, Period::Charges) => "Either side may charge. The app calls for the tests.".to_owned(),
            (_, Period::Movement | Period::Combat) if is_table => {
                format!("Up to {} may move and attack this turn.", spelt(left, "unit"))
            }
            (_, Period::Movement) => {
                format!("It has {} left; keep some to attack with units that stay put.", spelt(left, "order"))
            }
            (_, Period::Combat) => format!("Units that moved may attack, and {} more.", spelt(left, "unit")),
            _ if battle.is_free_for_all(state) => {
                format!("Take turns to activate a unit, {} first.", self.side_name(state.first))
            }
            _ if matches!(battle.rules.turn, TurnRule::AlternateUnits {}) => {
                "The sides take turns to activate a unit.".to_owned()
            }
            _ if !state.is_counted => "Each of its units may act.".to_owned(),
            _ if is_table && self.combats_begun() >= left => "Its activations are all spent.".to_owned(),
            _ if is_table && self.combats_begun() > 0 => {
                format!("It has {} left, less any spent on moves.", spelt(left - self.combats_begun(), "activation"))
            }
            _ if is_table => format!("Activate up to {} on the table.", spelt(left, "unit")),
            _ => format!("It has {} left.", spelt(left, "activation")),
        };
        match battle.is_any_ready(state) {
            false => rule,
            true if is_table => format!("{rule} For a combat, pick the attacker and then its target."),
            true => format!("{rule} Pick a unit, then what is lit."),
        }
    }

    /// How far a brigadier's order carries, and the army commander's.
    fn reaches(&self) -> (String, String) {
        let spelt = |reach: u8| spelt(reach, self.battle.board.id.noun());
        match self.battle.rules.turn {
            TurnRule::ChitCup { brigadier_reach, commander_reach } => (spelt(brigadier_reach), spelt(commander_reach)),
            _ => Default::default(),
        }
    }

    fn supply_words(&self) -> String {
        let marked = self
            .battle
            .engagement
            .all()
            .filter(|&unit| self.state[unit].called && self.battle.is_present(&self.state, unit));
        let names: Vec<String> = marked.map(|unit| self.name(unit)).collect();
        let so_far =
            if names.is_empty() { "None so far".to_owned() } else { format!("So far: {}", joined(&names, "and")) };
        format!("Pick each unit that has no path free of enemies to its base. {so_far}.")
    }

    fn trial_words(&self, side: Role, trial: Trial) -> (String, String) {
        let need = self.battle.trial_need(trial).unwrap_or(0);
        let side = self.side_name(side);
        let who = |unit: Option<UnitIx>| unit.map_or("The unit".to_owned(), |unit| self.name(unit));
        let (title, text) = match trial {
            Trial::Weather => {
                let rows = self.battle.rules.weather.iter().map(|row| {
                    format!(
                        "{} {}",
                        joined(&row.on.iter().map(ToString::to_string).collect::<Vec<_>>(), "or"),
                        row.name.to_lowercase()
                    )
                });
                ("Weather", format!("One throw for the whole battle: {}.", rows.collect::<Vec<_>>().join("; ")))
            }
            Trial::Ammunition(unit) => ("Ammunition", format!("Throw for how many shots {} has.", self.name(unit))),
            Trial::Orders(unit) => ("Orders", format!("{} has no general near, and needs {need}+ to act.", who(unit))),
            Trial::Going(unit) => ("Bad going", format!("{} needs {need}+ to move.", who(unit))),
            Trial::Spot(None) => ("Spotting", format!("A hidden unit in the next area is spotted on {need}+.")),
            Trial::Spot(Some(units)) => {
                ("Spotting", format!("{} spots {} on {need}+.", self.name(units.attacker), self.name(units.defender)))
            }
            Trial::Evade(units) => {
                ("Evade", format!("{} slips away from the charge on {need}+ †.", self.name(units.defender)))
            }
            Trial::Return => {
                ("The enemy’s base", format!("{side} has taken it. Throw for how many lost units come back."))
            }
        };
        (title.to_owned(), text)
    }

    fn morale_words(&self, unit: UnitIx, test: &MoraleTest) -> String {
        let Some(morale) = Morale::of(&self.battle.rules) else { return String::new() };
        let dice = morale.dice(test);
        let reasons = bracketed(&morale_modifiers(morale, test));
        let which = if dice > 1 { format!(" Throw die {} of {dice}.", test.thrown + 1) } else { String::new() };
        format!(
            "{} tests {}, and needs {}{reasons}.{which}",
            self.name(unit),
            occasion_in_words(test.occasion),
            morale_target(morale, test)
        )
    }

    fn combat_words(&self, fight: &Fight) -> String {
        let rules = &self.battle.rules;
        let combat = &fight.combat;
        let rule = rules.attack(combat.attack);
        let name = |role| self.name(fight.units[role]);
        match combat.stage {
            CombatStage::Strike { by, dice_left, volley } => {
                let score = combat.score_of(rules, by, volley);
                let what = match volley {
                    Volley::Opening => "Throw the volley of",
                    Volley::Main => "Throw for",
                    Volley::Again => "Throw a miss again for",
                };
                let left = if dice_left > 1 { format!(" There are {dice_left} dice to throw.") } else { String::new() };
                let reasons = bracketed(&modifiers(&rule.modifiers, score));
                let chance = chance_in_words(score.hitting_faces(), score.die.0);
                let prospect = match rule.is_die_the_hits() {
                    true => crate::present::prose::range_of_hits(rule, score),
                    false => format!("{} hits, {chance}", needed(score)),
                };
                format!("{what} {} against {}{reasons}: {prospect}.{left}", name(by), name(by.other()))
            }
            CombatStage::Total { by, earlier } => {
                let reasons = bracketed(&addends(rules, rule, by, combat.score(rules, by)));
                let against = if by == Role::Defender { format!(", who made {earlier}") } else { String::new() };
                format!("Throw for {}{reasons} against {}{against}.", name(by), name(by.other()))
            }
            CombatStage::ThrowOff { earlier: None } => format!(
                "The totals are level, and the lower of two more dice loses. Throw for {}.",
                name(Role::Attacker)
            ),
            CombatStage::ThrowOff { earlier: Some(face) } => {
                format!("Throw for {}, against a {face}.", name(Role::Defender))
            }
            CombatStage::Settle { on } => {
                let cost = if rules.hits.sudden_death { "destroys it" } else { "costs 1 SP" };
                format!("A hit on {}. Throw for its effect: up to {} {cost}.", name(on), combat.loses_up_to(rules, on))
            }
            CombatStage::Save { on } => {
                format!(
                    "{} saves on {}+, and has {} to throw for.",
                    name(on),
                    combat.fighters[on].save,
                    counted(combat.hits_on(on) + 1, "hit")
                )
            }
            CombatStage::Respond { on, .. } => {
                format!("{} may retreat, or stand. It has {}.", name(on), rules.measure.of(combat.strength_left(on)))
            }
            CombatStage::RiskGeneral { on, faces } => {
                let Some(risk) = &rules.generals else { return String::new() };
                let fatal = match (risk.killed_on, risk.low(combat.effects[on].removed)) {
                    (Some(total), _) => format!("a total of {total}"),
                    (None, 1) => "a 1".to_owned(),
                    (None, low) => format!("up to {low}"),
                };
                let which = if risk.dice > 1 {
                    format!(" Throw die {} of {}.", faces.iter().flatten().count() + 1, risk.dice)
                } else {
                    String::new()
                };
                format!("The general with {} is at risk: {fatal} kills him.{which}", name(on))
            }
            CombatStage::Over => String::new(),
        }
    }
}
