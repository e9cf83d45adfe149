//! What the guide cares for, and how much. Worth is counted in towns, and time in turns. The steady figures were found
//! by letting variations of them play each other, and scripted players, in several campaigns.

use crate::engine::campaign::{Character, MapDesign};

#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// Winning the war outright.
    pub victory: f32,
    /// An army of the usual size, and the share of that which losses keep while they can be made good.
    pub army: f32,
    pub mending: f32,
    /// What a march costs a worn army that would otherwise rest, for the whole of its strength.
    pub rest: f32,
    /// How much of a prize's worth is in threatening it, and in keeping the enemy from doing so.
    pub attack: f32,
    pub defence: f32,
    /// How many times more the defence counts where a town's fall would end the war.
    pub capital_defence: f32,
    /// A threat that is so many turns off counts for a quarter: its own, and the enemy's.
    pub patience: f32,
    pub vigilance: f32,
    /// How much sooner than the attacker a rescuer must be able to come, and how much doubt there is about that.
    pub lag: f32,
    pub doubt: f32,
    /// What an army counts for behind the one that leads an attack, and behind one that fills the town.
    pub support: f32,
    pub reserve: f32,
    /// What the threats of the armies behind the first count for.
    pub followers: f32,
    /// How far an army in the way is trusted to stop an attacker, and one that is only near it.
    pub blocking: f32,
    pub intercepting: f32,
    /// How much more a threat counts when it is only a step off: its own, and the enemy's.
    pub pouncing: f32,
    pub alarm: f32,
    /// How much of a battle is luck, whatever the strengths. Below nought, strength tells more than it does in one battle.
    pub luck: f32,
    /// What it costs for an army to be a turn further from the nearest prize.
    pub drift: f32,
    /// Standing near a weaker army, and near a stronger.
    pub hunting: f32,
    pub exposure: f32,
    /// Added to the chance of an attack.
    pub hope: f32,
    /// No attack is made with less chance than this.
    pub least_chance: f32,
    /// What a won battle is worth for its own sake.
    pub eagerness: f32,
    /// What a march must gain.
    pub inertia: f32,
    /// What a garrison's strength counts for.
    pub garrison: f32,
    /// The most by which it misjudges a gain, as a share of it.
    pub whim: f32,
}

/// Where each formation has one march in a turn.
const MARCHING_ABREAST: Weights = Weights {
    victory: 40.0,
    army: 0.3,
    mending: 0.55,
    rest: 2.0,
    attack: 0.08,
    defence: 1.8,
    capital_defence: 1.0,
    patience: 0.28,
    vigilance: 0.62,
    lag: 0.7,
    doubt: 2.3,
    support: 2.0,
    reserve: 0.16,
    followers: 0.11,
    blocking: 0.15,
    intercepting: 0.06,
    pouncing: 0.9,
    alarm: 0.9,
    luck: 0.95,
    drift: 0.04,
    hunting: 0.12,
    exposure: 0.6,
    hope: -0.13,
    least_chance: 0.0,
    eagerness: 0.0,
    inertia: 0.002,
    garrison: 0.4,
    whim: 0.33,
};

/// Where cards give squares, and one formation may have them all.
const SHARING_SQUARES: Weights = Weights {
    victory: 40.0,
    army: 0.53,
    mending: 0.58,
    rest: 0.3,
    attack: 0.37,
    defence: 0.05,
    capital_defence: 4.9,
    patience: 1.37,
    vigilance: 2.8,
    lag: 2.5,
    doubt: 1.1,
    support: 0.16,
    reserve: 0.62,
    followers: 0.23,
    blocking: 0.49,
    intercepting: 0.1,
    pouncing: 0.1,
    alarm: -0.4,
    luck: -0.8,
    drift: 0.016,
    hunting: 0.0,
    exposure: 0.14,
    hope: -0.14,
    least_chance: 0.0,
    eagerness: 0.0,
    inertia: 0.001,
    garrison: 1.05,
    whim: 0.08,
};

impl Weights {
    pub fn of(map: &MapDesign, character: Character) -> Self {
        let steady = if map.is_by_cards() { SHARING_SQUARES } else { MARCHING_ABREAST };
        match character {
            Character::Steady => steady,
            Character::Bold => Self {
                hope: steady.hope + 0.3,
                eagerness: 0.4,
                least_chance: 0.15,
                defence: 0.4 * steady.defence,
                exposure: 0.0,
                rest: 0.4 * steady.rest,
                ..steady
            },
            Character::Cautious => Self {
                least_chance: 0.6,
                attack: 0.6 * steady.attack,
                exposure: 2.0 * steady.exposure,
                rest: 1.5 * steady.rest,
                ..steady
            },
            Character::Erratic => Self { whim: 2.0, ..steady },
        }
    }

    /// After so many turns in which too little has happened, a side that is not winning presses harder.
    pub fn after_lull(self, turns: f32) -> Self {
        Self {
            drift: self.drift * (1.0 + 0.3 * turns),
            eagerness: self.eagerness + 0.06 * turns,
            least_chance: self.least_chance - 0.02 * turns,
            ..self
        }
    }
}
