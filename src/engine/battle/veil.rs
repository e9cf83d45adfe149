//! How much of a counter the enemy can see.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Veil {
    #[default]
    Seen,
    /// It shows only foot, horse or guns.
    Masked,
    /// It shows nothing, and cannot be attacked.
    Hidden,
}
