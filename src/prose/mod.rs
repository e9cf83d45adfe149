//! Plain words, made from facts.

mod battle_log;
mod blows;
mod diary;
mod dice_luck;
mod lots;
mod odds;
mod verdict;

pub use battle_log::{Mark, Passage, battle_log, unit_name};
pub use blows::{
    addends, bracketed, chance_in_words, combat_steps, modifiers, morale_modifiers, morale_step, morale_target, needed,
    occasion_in_words,
};
pub use diary::{Day, Paragraph, Rewrite, Rewrites, diary, game_story};
pub use dice_luck::{DiceTally, dice_tally};
pub use lots::{formation_name, lot_name, period_name};
pub use odds::{Odds, compared};
pub use verdict::{aims, estimate_note, objective, report_headline, result_headline, special_terms, verdict_sentence};
