//! What goes into a battle and what comes out, whichever way it is fought.

use serde::{Deserialize, Serialize};
use std::hint::select_unpredictable;

use super::Terms;
use crate::engine::army::{Army, Banner, Fate, Unit};
use crate::engine::board::{Area, Board, Compass, Ground};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::{RuleSet, Strength};
use crate::engine::text::capitalised;

/// A unit's place in one battle: the attacker's in order, then the defender's, then blanks for each in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UnitIx(pub u16);

impl UnitIx {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Force {
    pub name: String,
    /// Its name in a sentence: `Valmont’s I Corps`, `the Ashcombe garrison`.
    pub title: String,
    pub banner: Banner,
    /// In the terms of this battle's rules.
    pub units: Vec<Unit>,
    /// Whether it lives to fight again if it leaves the field.
    pub has_way_back: bool,
}

impl Force {
    /// An army that fights this one battle and no other.
    pub fn lone(army: &Army, banner: Banner) -> Self {
        Self { name: army.name.clone(), title: army.name.clone(), banner, units: army.mustered(), has_way_back: false }
    }

    /// For a sheet that shows both forces, which may have the same name.
    pub fn heading(&self) -> String {
        if self.title == self.name { self.name.clone() } else { capitalised(&self.title) }
    }

    pub fn strength(&self) -> Strength {
        self.units.iter().map(|unit| unit.strength).sum()
    }

    pub fn troop_count(&self) -> usize {
        self.units.iter().filter(|unit| !unit.is_general()).count()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Engagement {
    pub name: String,
    pub place: String,
    /// With the defender's baseline at the top.
    pub ground: Ground,
    /// Where the attacker comes from, in a campaign.
    pub approach: Option<Compass>,
    pub forces: Pair<Force>,
    pub terms: Terms,
}

impl Engagement {
    pub fn unit_count(&self) -> usize {
        self.forces.attacker.units.len() + self.forces.defender.units.len()
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = UnitIx> + use<> {
        (0..self.unit_count() as u16).map(UnitIx)
    }

    pub fn side(&self, side: Role) -> impl Iterator<Item = UnitIx> + Clone + use<> {
        let attackers = self.forces.attacker.units.len() as u16;
        match side {
            Role::Attacker => 0..attackers,
            Role::Defender => attackers..self.unit_count() as u16,
        }
        .map(UnitIx)
    }

    pub fn side_of(&self, unit: UnitIx) -> Role {
        match unit.index().checked_sub(self.unit_count()) {
            Some(blank) => Role::BOTH[blank % 2],
            None if unit.index() < self.forces.attacker.units.len() => Role::Attacker,
            None => Role::Defender,
        }
    }

    /// Whether a counter stands for no unit at all.
    pub fn is_blank(&self, unit: UnitIx) -> bool {
        unit.index() >= self.unit_count()
    }

    /// A side's first so many blanks.
    pub fn blanks(&self, side: Role, count: u8) -> impl Iterator<Item = UnitIx> + Clone + use<> {
        let first = self.unit_count() as u16 + side as u16;
        (0..u16::from(count)).map(move |index| UnitIx(first + 2 * index))
    }

    pub fn unit(&self, unit: UnitIx) -> &Unit {
        static BLANK: std::sync::LazyLock<Unit> = std::sync::LazyLock::new(Unit::blank);
        let attackers = &self.forces.attacker.units;
        let real =
            attackers.get(unit.index()).or_else(|| self.forces.defender.units.get(unit.index() - attackers.len()));
        real.unwrap_or(&BLANK)
    }

    /// The same place is always drawn with the same trees.
    pub fn scenery_seed(&self) -> crate::engine::dice::Seed {
        crate::engine::dice::Seed(self.place.bytes().map(u64::from).sum())
    }

    /// Whether it is fought in sectors, on two rows that never move.
    pub fn is_in_sectors(&self) -> bool {
        self.ground.board.is_sectors()
    }

    /// `B2`, `sector 2` or `the reserve`.
    pub fn area_name(&self, board: &Board, area: Area) -> String {
        match self.is_in_sectors() && board.is_field(area) {
            true => format!("sector {}", board.cell(area).column + 1),
            false => board.name(area),
        }
    }

    /// Every unit as it stands before the first blow.
    pub fn untouched(&self) -> Vec<Remains> {
        self.all().map(|unit| Remains::left(self.unit(unit).strength)).collect()
    }

    pub fn lost(&self, remains: &[Remains], side: Role) -> Strength {
        self.side(side).map(|unit| self.unit(unit).strength - remains[unit.index()].strength).sum()
    }

    /// A unit after a loss that the player reports. A lost general's strength goes with him.
    pub fn reported(&self, rules: &RuleSet, unit: UnitIx, remains: Remains) -> Result<Remains> {
        if unit.index() >= self.unit_count() {
            refuse!("There is no such unit in this battle.");
        }
        let unit = self.unit(unit);
        let is_target = rules.find_type(&unit.kind).is_some_and(|kind| rules.unit_type(kind).fights);
        match (unit.is_general(), remains.fate) {
            (true, Some(fate)) => Ok(Remains::fallen(fate)),
            (true, None) if is_target => {
                Ok(Remains::left(remains.strength.clamp(Strength::ONE, unit.strength.max(Strength::ONE))))
            }
            (true, None) => Ok(Remains::left(unit.strength)),
            (false, Some(_)) => refuse!("{} is not a general. Give its strength instead.", unit.name),
            (false, None) if remains.strength > unit.strength => {
                refuse!("{} began this battle with {} and cannot gain strength in it.", unit.name, unit.strength)
            }
            (false, None) => Ok(remains),
        }
    }

    /// A side with no troops left cannot have won.
    pub fn possible_results(&self, remains: &[Remains]) -> Vec<BattleResult> {
        let stands =
            |side| self.side(side).any(|unit| !self.unit(unit).is_general() && remains[unit.index()].is_present(false));
        BattleResult::ALL.into_iter().filter(|result| result.winner().is_none_or(stands)).collect()
    }
}

/// What is left of a unit or a general.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Remains {
    pub strength: Strength,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fate: Option<Fate>,
    /// Under rules of stamina, a shaken unit stays in the battle with none left.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_shaken: bool,
}

impl Remains {
    pub fn left(strength: Strength) -> Self {
        Self { strength, fate: None, is_shaken: false }
    }

    pub fn fallen(fate: Fate) -> Self {
        Self { fate: Some(fate), ..Self::left(Strength::NONE) }
    }

    pub fn is_present(self, is_general: bool) -> bool {
        select_unpredictable(is_general, self.fate.is_none(), !self.strength.is_none() | self.is_shaken)
    }

    /// What it takes away from the battle: a unit that is only shaken has not been destroyed.
    pub fn surviving(self) -> Strength {
        self.strength.max(Strength(self.is_shaken.into()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BattleResult {
    Attacker,
    Defender,
    Draw,
}

impl BattleResult {
    pub const ALL: [BattleResult; 3] = [BattleResult::Attacker, BattleResult::Defender, BattleResult::Draw];

    /// `None` while neither side is beaten; both at once is a draw.
    pub fn when_beaten(beaten: Pair<bool>) -> Option<Self> {
        match (beaten.attacker, beaten.defender) {
            (false, false) => None,
            (false, true) => Some(Self::Attacker),
            (true, false) => Some(Self::Defender),
            (true, true) => Some(Self::Draw),
        }
    }

    pub fn winner(self) -> Option<Role> {
        match self {
            Self::Attacker => Some(Role::Attacker),
            Self::Defender => Some(Role::Defender),
            Self::Draw => None,
        }
    }

    pub fn id(self) -> &'static str {
        self.winner().map_or("draw", Role::id)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Losses,
    Baseline,
    Town,
    Objective,
    /// The winner destroyed as many units as it had to.
    Kills,
    Exhaustion,
    Withdrawal,
    Nightfall,
    /// The player said so.
    Reported,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Verdict {
    pub result: BattleResult,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outcome {
    pub verdict: Verdict,
    /// 0 if only the result is known.
    pub turns: u16,
    pub remains: Vec<Remains>,
    /// As the player's own rules count it, such as 20–12.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<Pair<u16>>,
    #[serde(skip)]
    pub remark: Remark,
}

/// What the player has to say of a battle whose result he has entered.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Remark {
    pub line: String,
    pub mention: Option<UnitIx>,
}
