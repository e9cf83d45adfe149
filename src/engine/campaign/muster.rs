//! Turns the formations that meet into the forces of a battle.

use super::clerk::Clerk;
use super::mustered::{Muster, Origin};
use super::{Event, FormationId, FormationKind, MapDesign, Meeting, PlaceId, Situation, WarState};
use crate::engine::army::Unit;
use crate::engine::battle::{BattleResult, Engagement, Force, Terms};
use crate::engine::board::{Compass, Ground};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::RuleSet;
use crate::engine::text::{joined, ordinal};

impl Muster {
    /// The first formation of each side leads it. Nobody has a way back until the caller says so.
    pub fn of(
        now: Situation,
        rules: &RuleSet,
        formations: Pair<Vec<FormationId>>,
        ground: Ground,
        most: Option<usize>,
    ) -> Option<Self> {
        let state = now.state;
        let leaders = Pair::new(*formations.attacker.first()?, *formations.defender.first()?);
        let mut origins = Vec::new();
        let forces = Pair::each(|role| {
            let mut troops = 0;
            let mut units = Vec::new();
            for (unit, origin) in formations[role].iter().flat_map(|&id| fit_members(state, id)) {
                troops += usize::from(!unit.is_general());
                if let Some(unit) =
                    unit.under(rules).filter(|unit| unit.is_general() || most.is_none_or(|most| troops <= most))
                {
                    // An ally's units say whose they are.
                    let ally = origin.map(|(id, _)| state[id].side).filter(|&side| side != state[leaders[role]].side);
                    let mut unit = unit;
                    unit.notes.extend(ally.map(|side| ("Army".to_owned(), now.war[side].name.clone())));
                    units.push(unit);
                    origins.push(origin);
                }
            }
            for levy in levies(&units, rules) {
                units.push(levy);
                origins.push(None);
            }
            let name = |&id: &FormationId| {
                if state[id].is_garrison() && id != leaders[role] { "garrison" } else { &*state[id].name }
            };
            let names: Vec<&str> = formations[role].iter().map(name).collect();

            let banner = now.war[state[leaders[role]].side].clone();
            Force {
                name: joined(&names, "and"),
                title: now.named_together(&formations[role]),
                banner,
                units,
                has_way_back: false,
            }
        });
        let ground = match rules.terrain_table() {
            _ if !rules.has_sectors() => ground,
            Some(_) => ground.in_sectors(rules.board().columns),
            None => Ground::open(rules.board()),
        };
        let engagement = Engagement {
            name: String::new(),
            place: String::new(),
            ground,
            approach: None,
            forces,
            terms: Terms::default(),
        };
        let sides = Pair::each(|role| Some(state[leaders[role]].side));
        Some(Self { engagement, sides, formations, origins, unseen: Pair::default(), place: None, preparation: None })
    }

    /// Names it `Second Battle of Mainz`, on any square that is nearer to Mainz than to another town.
    pub fn set_at(&mut self, map: &MapDesign, state: &WarState, place: PlaceId, approach: Option<Compass>) {
        let landmark = map.landmark(place);
        let fought_over = map.places().map(|(other, _)| other).filter(|&other| state.battles_at(other) > 0);
        let is_near = |&other: &PlaceId| map.landmark(other) == landmark;
        let waiting = state.contact.clashes.iter().filter(|clash| !clash.is_at_sea()).map(|clash| clash.place);
        let ahead = waiting.take_while(|&other| other != place).filter(is_near).count() as u32;
        let before = ahead + fought_over.filter(is_near).map(|other| state.battles_at(other)).sum::<u32>();
        let name = &map.place(landmark).name;
        self.engagement.name =
            if before == 0 { format!("Battle of {name}") } else { format!("{} Battle of {name}", ordinal(before + 1)) };
        self.engagement.place = map.place(place).name.clone();
        self.engagement.approach = approach;
        self.place = Some(place);
    }

    /// The battle of the design's meeting with this index.
    pub fn at_meeting(
        now: Situation,
        index: usize,
        meeting: &Meeting,
        formations: Pair<Vec<FormationId>>,
    ) -> Option<Self> {
        let scenario = now.war.battlefields.scenarios.get(index).and_then(Option::as_ref);
        let thrown = now.war.battlefields.grounds.get(index)?.entered_from(Compass::West);
        let ground = scenario
            .map(|scenario| &scenario.ground)
            .filter(|ground| !ground.board.is_sectors())
            .cloned()
            .unwrap_or(thrown);
        let mut muster = Self::of(now, &now.war.rules, formations, ground, meeting.most_units)?;
        if let Some(scenario) = scenario {
            muster.cast(now.state, &now.war.rules, scenario);
        }
        muster.engagement.name = meeting.name.clone();
        muster.engagement.place = meeting.place.clone();
        muster.engagement.terms.briefing =
            format!("{} {}", meeting.story, muster.engagement.terms.briefing).trim().to_owned();
        Some(muster)
    }

    /// Puts the formations' units in the scenario's parts. A part whose unit has been destroyed stays empty.
    fn cast(&mut self, state: &WarState, rules: &RuleSet, scenario: &Engagement) {
        let mut terms = if rules.has_grid() { scenario.terms.clone() } else { Terms::default() };
        self.origins.clear();
        for role in Role::BOTH {
            let mut fit: Vec<_> = self.formations[role].iter().flat_map(|&id| fit_members(state, id)).collect();
            let mut units = Vec::new();
            let mut posts = Vec::new();
            for (index, part) in scenario.forces[role].units.iter().enumerate() {
                let suits = |unit: &Unit| unit.name == part.name || unit.is_general() && part.is_general();
                let is_ours = self.formations[role].iter().any(|&id| state[id].units().any(suits));
                let player = match fit.iter().position(|(unit, _)| suits(unit)) {
                    Some(found) => Some(fit.remove(found)),
                    None => (!is_ours).then(|| (part.clone(), None)),
                };
                if let Some((unit, origin)) = player.and_then(|(unit, origin)| Some((unit.under(rules)?, origin))) {
                    units.push(unit);
                    self.origins.push(origin);
                    posts.extend(terms.sides[role].posts.get(index).copied());
                }
            }
            let levies = levies(&units, rules);
            self.origins.extend(levies.iter().map(|_| None));
            units.extend(levies);
            // Under other rules the unit that must get through is of whatever type it has become.
            if let Some(by) = terms.sides[role].objective.as_mut().and_then(|objective| objective.by.as_mut()) {
                let part =
                    scenario.forces[role].units.iter().find(|unit| unit.kind == *by).and_then(|unit| unit.under(rules));
                *by = part.map(|unit| unit.kind).unwrap_or_default();
            }
            terms.sides[role]
                .defence_bonus
                .take_if(|bonus| bonus.when.iter().any(|word| rules.vocabulary.word(word).is_none()));
            terms.sides[role].posts = posts;
            self.engagement.forces[role].units = units;
        }
        self.engagement.terms = terms;
    }
}

impl Clerk<'_> {
    /// A side with nobody left for a battle gives it up.
    pub fn concede(&mut self, muster: &Muster) -> Option<BattleResult> {
        for side in
            Role::BOTH.into_iter().filter(|&role| !muster.has_troops(role)).filter_map(|role| muster.sides[role])
        {
            self.note(Event::Conceded { side: self.named_side(side), battle: muster.engagement.name.clone() });
        }
        BattleResult::when_beaten(Pair::each(|role| !muster.has_troops(role)))
    }
}

fn fit_members(state: &WarState, id: FormationId) -> impl Iterator<Item = (Unit, Origin)> {
    let members = state[id].members.iter().enumerate();
    let fit = members.filter(|(_, member)| member.is_fit());
    fit.map(move |(index, member)| {
        (Unit { formation: state[id].name.to_string(), ..member.unit.clone() }, Some((id, index)))
    })
}

/// The local troops who make a force up to the fewest units that the rules can fight with.
pub fn levies(units: &[Unit], rules: &RuleSet) -> Vec<Unit> {
    let troops = units.iter().filter(|unit| !unit.is_general()).count();
    let is_raised = units.iter().any(Unit::holds_ground);
    let Some(kind) = rules.army.levy.as_deref().and_then(|id| rules.find_type(id)).filter(|_| is_raised) else {
        return Vec::new();
    };
    let wanted = rules.army.fewest_units.unwrap_or(0).saturating_sub(troops);
    (1..=wanted).map(|number| Unit { name: format!("Levy {number}"), ..Unit::plain(kind, rules) }).collect()
}

impl Situation<'_> {
    /// The two largest armies that are enemies, on open ground.
    pub fn largest_battle(self) -> Option<Engagement> {
        let armies = || self.state.formations().filter(|(_, one)| one.kind == FormationKind::Army);
        let (first, largest) = armies().max_by_key(|(_, one)| one.members.len())?;
        let enemies = armies().filter(|(_, one)| self.state.relations.are_enemies(one.side, largest.side));
        let (second, _) = enemies.max_by_key(|(_, one)| one.members.len())?;
        let rules = &self.war.rules;
        let forces = Pair::new(vec![first], vec![second]);
        Some(Muster::of(self, rules, forces, Ground::open(rules.board()), None)?.engagement)
    }
}
