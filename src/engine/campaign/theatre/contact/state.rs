//! The battles that marches have brought on, and what is left to do about them.

use std::sync::Arc;

use crate::engine::battle::{BattleResult, Engagement, Outcome};
use crate::engine::campaign::{Boon, FightMode, FormationId, Holder, PlaceId, SideId, UnitId};
use crate::engine::game::{Pair, Role};

/// A number in one of these is a place in the list of clashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ContactTask {
    /// The attacker stays where it was until the battle is settled.
    Meet {
        attacker: FormationId,
        place: PlaceId,
    },
    /// Takes the clashes a step nearer to being fought, and plans itself again until all are ready.
    Gather,
    Stance(usize, Role),
    /// A neighbour may march to the guns.
    Call(usize, FormationId),
    Guns {
        clash: usize,
        formation: FormationId,
        is_late: bool,
    },
    Prepare(usize),
    KeepPreparation(usize),
    /// Waits for a battle to be picked, or settles the first when all have been fought.
    List,
    Fight(usize),
    /// Of the first clash.
    Aftermath(BattleResult),
    Enter {
        formation: FormationId,
        place: PlaceId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClashKind {
    Field,
    /// Besiegers attack those who are shut in.
    Storm,
    /// And the other way about.
    Sally,
    Sea,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Readiness {
    Met,
    CallingHelp,
    Ready,
}

/// A formation that comes to a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contingent {
    pub formation: FormationId,
    pub from: PlaceId,
    pub role: Role,
    /// It has marched to the guns, or sallied, and goes back afterwards.
    pub is_helping: bool,
    /// The turn of the battle on which it comes, if it is late.
    pub arrives: u16,
}

/// What a war's own rules gave to a battle that waits in a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Preparation {
    pub boons: Vec<(Holder, Boon)>,
    pub benched: Vec<UnitId>,
}

/// A battle's result, kept as it was fought until its turn comes to be settled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fought {
    pub mode: FightMode,
    pub engagement: Engagement,
    pub outcome: Outcome,
    pub sides: Pair<Option<SideId>>,
    pub formations: Pair<Vec<FormationId>>,
    pub units: Vec<Option<UnitId>>,
    pub unseen: Pair<Vec<UnitId>>,
}

/// Forces that have met. Its defenders are whoever is at the place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clash {
    pub place: PlaceId,
    pub kind: ClashKind,
    /// The first leads the attack.
    pub columns: Vec<Contingent>,
    pub readiness: Readiness,
    /// The neighbours that have had their chance to come.
    pub called: Vec<FormationId>,
    pub preparation: Option<Preparation>,
    pub fought: Option<Arc<Fought>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ContactState {
    /// In the order of attack.
    pub clashes: Vec<Clash>,
    /// Whether a retreat may pass through friends, where the design does not say.
    pub passes_friends: bool,
}

impl Contingent {
    pub fn attacking(formation: FormationId, from: PlaceId) -> Self {
        Self { formation, from, role: Role::Attacker, is_helping: false, arrives: 0 }
    }
}

impl Clash {
    pub fn new(place: PlaceId, kind: ClashKind, columns: Vec<Contingent>) -> Self {
        Self { place, kind, columns, readiness: Readiness::Met, called: Vec::new(), preparation: None, fought: None }
    }

    /// Those that will march in if they win.
    pub fn attackers(&self) -> impl Iterator<Item = &Contingent> {
        self.columns.iter().filter(|column| !column.is_helping)
    }

    pub fn is_at_sea(&self) -> bool {
        self.kind == ClashKind::Sea
    }
}

impl ContactState {
    pub fn find(&self, place: PlaceId, is_at_sea: bool) -> Option<usize> {
        self.clashes.iter().position(|clash| clash.place == place && clash.is_at_sea() == is_at_sea)
    }

    /// On land.
    pub fn is_fought_for(&self, place: PlaceId) -> bool {
        self.find(place, false).is_some()
    }

    /// Whether it has set out for some battle.
    pub fn is_committed(&self, formation: FormationId) -> bool {
        self.clashes.iter().flat_map(|clash| &clash.columns).any(|column| column.formation == formation)
    }
}
