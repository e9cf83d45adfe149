//! The umpire's forms, by name.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UmpireTask {
    Move,
    Strengths,
    Reinforce,
    Weaken,
    Rename,
    Raise,
    AddUnits,
    Split,
    Merge,
    Transfer,
    Remove,
    Honour,
    Owner,
    Pool,
    Ally,
    Luck,
    Date,
    Stage,
    Correct,
    Strike,
    BattleRules,
    CampaignRules,
}
