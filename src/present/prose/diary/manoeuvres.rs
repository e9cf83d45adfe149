//! Forced marches, sieges, depots and the rest of what formations do between battles.

use super::phrases::blank;
use super::teller::DiaryTeller;
use crate::engine::campaign::{Manoeuvre, Named, PlaceId};
use crate::engine::text::with_article;

impl DiaryTeller<'_> {
    pub(super) fn manoeuvre(&mut self, formation: &str, at: &Named<PlaceId>, deed: &Manoeuvre) -> String {
        let force = self.who(formation).replace(&format!("the {at} garrison"), "the garrison");
        let blanks = blank("force", force).with("place", self.spot(at)).with("at", self.at(Some(at.id), &at.name));
        let (set, blanks) = match deed {
            Manoeuvre::Forced => ("forced-march", blanks),
            Manoeuvre::Straggled { lost } if lost.is_none() => ("urged-on", blanks),
            Manoeuvre::Straggled { .. } => ("straggled", blanks),
            Manoeuvre::Detached { unit, to } => {
                ("detached", blanks.with("unit", with_article(unit)).with("other", self.who(&to.name)))
            }
            Manoeuvre::Transferred { unit, to } => {
                ("transferred", blanks.with("unit", with_article(unit)).with("other", self.who(&to.name)))
            }
            Manoeuvre::Merged { into } => ("merged", blanks.with("other", self.who(&into.name))),
            Manoeuvre::Garrisoned { unit } => ("garrisoned", blanks.with("unit", with_article(unit))),
            Manoeuvre::Guns { turn: None } => ("guns-lost", blanks),
            Manoeuvre::Guns { turn: Some(0 | 1) } => ("guns-in-time", blanks),
            Manoeuvre::Guns { turn: Some(_) } => ("guns-late", blanks),
            Manoeuvre::Declined => ("declined", blanks),
            Manoeuvre::Sheltered => ("sheltered", blanks),
            Manoeuvre::Besieged => ("besieged", blanks),
            Manoeuvre::Stormed => ("storm-ordered", blanks),
            Manoeuvre::Sallied => ("sally-ordered", blanks),
            Manoeuvre::Relieved => ("relieved", blanks),
            Manoeuvre::MadeDepot => ("depot-made", blanks),
            Manoeuvre::TookDepot => ("depot-taken", blanks),
        };
        self.say(set, &blanks)
    }
}
