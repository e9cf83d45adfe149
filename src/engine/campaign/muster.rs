//! Turns the formations that meet into the forces of a battle.

use serde::Deserialize;

use super::{Fixture, FormationId, Ledger};
use crate::engine::army::Unit;
use crate::engine::battle::{Engagement, Force, Terms};
use crate::engine::board::{Ground, Terrain};
use crate::engine::fault::Findings;
use crate::engine::game::{Pair, Role};
use crate::engine::rules::RuleSet;
use crate::engine::text::joined;

/// A battle of a chain or a track.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Meeting {
    pub name: String,
    #[serde(default)]
    pub place: String,
    #[serde(default)]
    pub story: String,
    /// What shapes its ground, unless a scenario gives that.
    #[serde(default)]
    pub terrain: Terrain,
    #[serde(default)]
    pub town: bool,
    /// Only so many units of each side take part.
    pub most_units: Option<usize>,
    /// Its units are those of the same names in the formations that meet; the rest are lent for the day.
    pub scenario: Option<String>,
}

impl Meeting {
    pub(super) fn check(&self, key: &str, found: &mut Findings) {
        found.within(format!("{key}.most-units"), self.most_units.unwrap_or(1), 1..=400);
    }
}

/// A unit's formation, and its place in that formation's list.
type Origin = Option<(FormationId, usize)>;

pub(super) struct Muster {
    pub engagement: Engagement,
    pub formations: Pair<Vec<FormationId>>,
    /// One for each unit of the battle. Levies, and units that a scenario lends, have none.
    pub origins: Vec<Origin>,
}

impl Muster {
    /// The first formation of each side leads it. Nobody has a way back until the caller says so.
    pub fn of(
        ledger: &Ledger,
        rules: &RuleSet,
        formations: Pair<Vec<FormationId>>,
        ground: Ground,
        most: Option<usize>,
    ) -> Option<Self> {
        let leaders = Pair::new(*formations.attacker.first()?, *formations.defender.first()?);
        let mut origins = Vec::new();
        let forces = Pair::each(|role| {
            let (mut troops, mut units) = (0, Vec::new());
            for (unit, origin) in formations[role].iter().flat_map(|&id| fit_members(ledger, id)) {
                troops += usize::from(!unit.is_general());
                if let Some(unit) =
                    unit.under(rules).filter(|unit| unit.is_general() || most.is_none_or(|most| troops <= most))
                {
                    units.push(unit);
                    origins.push(origin);
                }
            }
            for levy in levies(&units, rules) {
                units.push(levy);
                origins.push(None);
            }
            let name = |&id: &FormationId| {
                if ledger[id].is_garrison() && id != leaders[role] { "garrison" } else { &ledger[id].name }
            };
            let names: Vec<&str> = formations[role].iter().map(name).collect();
            let titles: Vec<String> = formations[role].iter().map(|&id| ledger.named(id).name).collect();
            let banner = ledger[ledger[leaders[role]].side].clone();
            Force { name: joined(&names, "and"), title: joined(&titles, "and"), banner, units, has_way_back: false }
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
        Some(Self { engagement, formations, origins })
    }

    /// The battle of the design's meeting with this index.
    pub fn at_meeting(
        ledger: &Ledger,
        theatre: Fixture,
        index: usize,
        meeting: &Meeting,
        formations: Pair<Vec<FormationId>>,
    ) -> Option<Self> {
        let scenario = theatre.fields.scenarios.get(index).and_then(Option::as_ref);
        let thrown = theatre.fields.grounds.get(index)?.entered_from(crate::engine::board::Compass::West);
        let ground = scenario
            .map(|scenario| &scenario.ground)
            .filter(|ground| !ground.board.is_sectors())
            .cloned()
            .unwrap_or(thrown);
        let mut muster = Self::of(ledger, theatre.rules, formations, ground, meeting.most_units)?;
        if let Some(scenario) = scenario {
            muster.cast(ledger, theatre.rules, scenario);
        }
        (muster.engagement.name, muster.engagement.place) = (meeting.name.clone(), meeting.place.clone());
        muster.engagement.terms.briefing =
            format!("{} {}", meeting.story, muster.engagement.terms.briefing).trim().to_owned();
        Some(muster)
    }

    /// Puts the formations' units in the scenario's parts. A part whose unit has been destroyed stays empty.
    fn cast(&mut self, ledger: &Ledger, rules: &RuleSet, scenario: &Engagement) {
        let mut terms = if rules.has_grid() { scenario.terms.clone() } else { Terms::default() };
        self.origins.clear();
        for role in Role::BOTH {
            let mut fit: Vec<_> = self.formations[role].iter().flat_map(|&id| fit_members(ledger, id)).collect();
            let (mut units, mut posts) = (Vec::new(), Vec::new());
            for (index, part) in scenario.forces[role].units.iter().enumerate() {
                let suits = |unit: &Unit| unit.name == part.name || unit.is_general() && part.is_general();
                let is_ours = self.formations[role].iter().any(|&id| ledger[id].units().any(suits));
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
            (terms.sides[role].posts, self.engagement.forces[role].units) = (posts, units);
        }
        self.engagement.terms = terms;
    }

    /// Whether a side has anyone who could hold ground.
    pub fn has_troops(&self, role: Role) -> bool {
        self.engagement.forces[role]
            .units
            .iter()
            .any(|unit| !unit.is_general() && unit.arm != crate::engine::rules::Arm::Air)
    }
}

fn fit_members(ledger: &Ledger, id: FormationId) -> impl Iterator<Item = (Unit, Origin)> {
    let members = ledger[id].members.iter().enumerate();
    let fit = members
        .filter(|(_, member)| member.fate.is_none() && (member.unit.is_general() || !member.unit.strength.is_none()));
    fit.map(move |(index, member)| {
        (Unit { formation: ledger[id].name.clone(), ..member.unit.clone() }, Some((id, index)))
    })
}

/// The local troops who make a force up to the fewest units that the rules can fight with.
fn levies(units: &[Unit], rules: &RuleSet) -> Vec<Unit> {
    let troops = units.iter().filter(|unit| !unit.is_general()).count();
    let Some(kind) = rules.army.levy.as_deref().and_then(|id| rules.find_type(id)).filter(|_| troops > 0) else {
        return Vec::new();
    };
    let wanted = rules.army.fewest_units.unwrap_or(0).saturating_sub(troops);
    (1..=wanted).map(|number| Unit { name: format!("Levy {number}"), ..Unit::plain(kind, rules) }).collect()
}
