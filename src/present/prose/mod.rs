//! Plain words, made from facts.

mod battle_log;
mod blows;
mod consequences;
mod diary;
mod dice_luck;
mod effects;
mod figures;
mod games;
mod lots;
mod odds;
mod own_rules;
mod standing;
mod terms;
mod unit_names;
mod verdict;
mod whereabouts;

pub use battle_log::{Passage, PassageKind, battle_log};
pub use blows::{combat_steps, morale_step, occasion_in_words};
pub use consequences::consequence_story;
pub use diary::{
    BattleFigures, Day, DiarySetting, OwnPhrases, Paragraph, PhraseGroup, PhraseSet, Rewrite, Rewrites, chronicle,
    diary,
};
pub use dice_luck::{DiceTally, dice_tally};
pub use effects::decree_story;
pub use figures::{
    addends, bracketed, chance_in_words, modifier_effect, modifiers, morale_modifiers, morale_target, needed,
    range_of_hits,
};
pub use games::game_story;
pub use lots::{formation_name, lot_name, period_name};
pub use odds::{Odds, compared};
pub use own_rules::Phrasebook;
pub use terms::{aims, objective, special_terms};
pub use unit_names::unit_name;
pub use verdict::{estimate_note, report_headline, result_headline, verdict_sentence};
