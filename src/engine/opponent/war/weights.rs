//! What the guide cares for, and how much. Worth is counted in towns, and time in turns. The steady figures were found
//! by letting variations of them play each other, and scripted players, in several campaigns.

use crate::engine::campaign::{Character, MapDesign};

#[derive(Clone, Copy, Debug)]
pub struct Weights {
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
    /// How much of a battle is luck, whatever the strengths.
    pub luck: f32,
    /// What it costs for an army to be a turn further from the nearest prize.
    pub drift: f32,
    /// Standing near a weaker army, and near a stronger.
    pub hunting: f32,
    pub exposure: f32,
    /// Added to the chance of an attack.
    pub hope: f32,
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
    intercepting: 0.052,
    army: 0.277,
    mending: 0.436,
    rest: 1.664,
    attack: 0.102,
    defence: 1.371,
    patience: 0.35,
    vigilance: 0.803,
    lag: 0.769,
    doubt: 2.444,
    support: 1.400,
    reserve: 0.212,
    drift: 0.02,
    hunting: 0.077,
    exposure: 0.414,
    hope: -0.160,
    inertia: 0.002,
    garrison: 0.469,
    followers: 0.095,
    blocking: 0.116,
    pouncing: 0.794,
    alarm: 0.737,
    luck: 0.940,
    whim: 0.364,
};

/// Where cards give squares, and one formation may have them all.
const SHARING_SQUARES: Weights = Weights {
    victory: 40.0,
    intercepting: 0.152,
    army: 0.861,
    mending: 0.368,
    rest: 0.258,
    attack: 0.488,
    defence: 0.098,
    patience: 0.943,
    vigilance: 1.274,
    lag: 1.784,
    doubt: 1.127,
    support: 0.326,
    reserve: 0.223,
    drift: 0.02,
    hunting: 0.082,
    exposure: 0.093,
    hope: -0.092,
    inertia: 0.001,
    garrison: 0.870,
    followers: 0.179,
    blocking: 0.204,
    pouncing: 0.015,
    alarm: 0.495,
    luck: -0.300,
    whim: 0.086,
};

thread_local! { pub static TUNING: std::cell::Cell<Option<Weights>> = const { std::cell::Cell::new(None) }; }

impl Weights {
    #[inline(never)]
    pub fn of(map: &MapDesign, character: Character) -> Self {
        let steady = if map.is_by_cards() { SHARING_SQUARES } else { MARCHING_ABREAST };
        if let Some(weights) = TUNING.get() { return weights; }
        match character {
            Character::Steady => steady,
            Character::Bold => Self {
                hope: steady.hope + 0.2,
                defence: 0.6 * steady.defence,
                exposure: 0.0,
                rest: 0.4 * steady.rest,
                ..steady
            },
            Character::Cautious => Self {
                hope: steady.hope - 0.2,
                attack: 0.6 * steady.attack,
                exposure: 2.0 * steady.exposure,
                rest: 1.5 * steady.rest,
                ..steady
            },
            Character::Erratic => Self { whim: 2.0, ..steady },
        }
    }
}
