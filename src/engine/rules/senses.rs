//! The situations that a board can see for itself.

use super::{Vocabulary, Words};

/// One list gives both the fields and the ids, so that they cannot fall out of step.
macro_rules! senses {
    ($($(#[$doc:meta])* $field:ident: $id:literal,)*) => {
        /// The flag of each, which is empty if the rules make no use of it.
        #[derive(Clone, Copy, Debug)]
        pub struct Senses {
            $($(#[$doc])* pub $field: Words,)*
        }

        impl Senses {
            pub const IDS: [&str; [$($id),*].len()] = [$($id),*];

            pub(super) fn of(vocabulary: &Vocabulary) -> Self {
                Self { $($field: vocabulary.flag($id),)* }
            }
        }
    };
}

senses! {
    general: "general",
    cover: "cover",
    uphill: "uphill",
    in_river: "in-river",
    flanking: "flanking",
    stationary: "stationary",
    same_target: "same-target",
    unseen: "unseen",
    charging: "charging",
    /// It charges from two areas away.
    run_up: "run-up",
    supported: "supported",
    /// A second enemy stands next to it.
    overlapped: "overlapped",
    point_blank: "point-blank",
    long_range: "long-range",
    /// The target's own weapons cannot reach it.
    out_of_reach: "out-of-reach",
    first_round: "first-round",
    ambushed: "ambushed",
    cut_off: "cut-off",
    shaken: "shaken",
    half_strength: "half-strength",
}

impl Senses {
    /// Whether the distance to a target makes any difference.
    pub fn has_ranges(&self) -> bool {
        self.point_blank | self.long_range | self.out_of_reach != Words::NONE
    }

    /// Whether a unit's losses, friends or supply do.
    pub fn has_conditions(&self) -> bool {
        self.half_strength | self.shaken | self.supported | self.cut_off != Words::NONE
    }
}
