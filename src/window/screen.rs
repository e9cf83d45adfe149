//! The screens that need no open campaign.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    Start,
    Terrain,
    SingleBattle,
    Armies,
    Lab,
    Designer,
    Print,
}
