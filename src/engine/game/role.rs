use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One side of a battle or a combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Attacker,
    Defender,
}

impl Role {
    pub const BOTH: [Role; 2] = [Role::Attacker, Role::Defender];

    pub fn other(self) -> Role {
        match self {
            Role::Attacker => Role::Defender,
            Role::Defender => Role::Attacker,
        }
    }

    pub fn id(self) -> &'static str {
        match self {
            Role::Attacker => "attacker",
            Role::Defender => "defender",
        }
    }
}

/// One value for the attacker and one for the defender.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pair<T> {
    pub attacker: T,
    pub defender: T,
}

impl<T> Pair<T> {
    pub fn new(attacker: T, defender: T) -> Self {
        Self { attacker, defender }
    }

    pub fn each(mut value: impl FnMut(Role) -> T) -> Self {
        Self::new(value(Role::Attacker), value(Role::Defender))
    }

    pub fn swapped(self) -> Self {
        Self::new(self.defender, self.attacker)
    }
}

impl<T> Index<Role> for Pair<T> {
    type Output = T;

    fn index(&self, role: Role) -> &T {
        select_unpredictable(role == Role::Attacker, &self.attacker, &self.defender)
    }
}

impl<T> IndexMut<Role> for Pair<T> {
    fn index_mut(&mut self, role: Role) -> &mut T {
        select_unpredictable(role == Role::Attacker, &mut self.attacker, &mut self.defender)
    }
}
