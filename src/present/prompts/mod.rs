//! What a war or a battle is asking, in words, with the id of each answer.

mod advice;
mod battle;
mod campaign;
mod cards;
mod letters;
mod manoeuvres;
mod own_rules;
mod prompt;
mod secrets;
mod sequence;
mod targets;

pub use advice::Suggestion;
pub use cards::{already_drawn, card_called};
pub use letters::{Letter, LetterTopic, Letterhead};
pub use prompt::{Offer, Prompt, parse_score};
pub use targets::{Aim, TargetPlan};
