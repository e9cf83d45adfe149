//! Forced marches, sieges, depots and the rest of what formations do between battles.

use super::sentences::DiaryTeller;
use crate::engine::campaign::Manoeuvre;

impl DiaryTeller<'_> {
    pub(super) fn manoeuvre(&mut self, who: &str, at: &str, deed: &Manoeuvre) -> String {
        let wordings = match deed {
            Manoeuvre::Forced => vec![
                format!("{who} set out from {at} by forced marches."),
                format!("{who} was on the road before dawn."),
            ],
            Manoeuvre::Straggled { lost } if lost.is_none() => vec![format!("{who} was urged on, to no purpose.")],
            Manoeuvre::Straggled { lost } => vec![
                format!("{who} was pushed too hard, and lost {lost} SP in stragglers."),
                format!("A forced march cost {who} {lost} SP, and gained nothing."),
            ],
            Manoeuvre::Detached { unit, to } => vec![format!("{who} detached {unit}, as {to}.")],
            Manoeuvre::Transferred { unit, to } => vec![format!("{unit} went from {who} to {to}.")],
            Manoeuvre::Merged { into } => vec![format!("At {at}, {who} was merged into {into}.")],
            Manoeuvre::Garrisoned { unit } => vec![format!("{who} left {unit} to hold {at}.")],
            Manoeuvre::Guns { turn: None } => vec![
                format!("{who} heard the guns at {at}, but never reached the field."),
                format!("{who} marched towards the firing at {at}, and lost its way."),
            ],
            Manoeuvre::Guns { turn: Some(0 | 1) } => vec![
                format!("{who} marched to the guns, and was at {at} in time."),
                format!("{who} came up to {at} before a shot was fired."),
            ],
            Manoeuvre::Guns { turn: Some(turn) } => vec![format!(
                "{who} marched to the guns at {at}, but could not be there before turn {turn} of the battle."
            )],
            Manoeuvre::Declined => vec![
                format!("{who} declined battle at {at}."),
                format!("Behind a screen of horse, {who} slipped away from {at}."),
            ],
            Manoeuvre::Sheltered => {
                vec![format!("{who} shut the gates of {at}."), format!("{who} withdrew behind the walls of {at}.")]
            }
            Manoeuvre::Besieged => {
                vec![format!("{who} laid siege to {at}."), format!("{who} opened its trenches before {at}.")]
            }
            Manoeuvre::Stormed => vec![
                format!("{who} made ready to storm {at}."),
                format!("{who} was ordered to carry the walls of {at}."),
            ],
            Manoeuvre::Sallied => vec![format!("{who} sallied from {at}.")],
            Manoeuvre::Relieved => {
                vec![format!("The siege of {at} was raised."), format!("{at} was free of its besiegers.")]
            }
            Manoeuvre::MadeDepot => {
                vec![format!("{who} made a depot at {at}."), format!("{who} spent the time laying up stores at {at}.")]
            }
            Manoeuvre::TookDepot => vec![format!("{who} seized the enemy’s depot at {at}.")],
        };
        self.one_of(&wordings)
    }
}
