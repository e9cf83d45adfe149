//! The umpire's forms for a campaign's own rules: tallies, tables, cards, grades, halts and packs.

use egui::{DragValue, Ui};

use super::fields::{UmpireForm, figure, picked};
use super::task::UmpireTask;
use crate::engine::campaign::{Amendment, Boon, Effect, Holder, HolderKind};
use crate::engine::fault::{Result, refuse};
use crate::engine::text::capitalised;
use crate::engine::view::View;
use crate::storage::files::Pack;
use crate::window::widgets::{choice, labelled, muted};

impl UmpireForm {
    pub(super) fn of_own_rules(&mut self, ui: &mut Ui, task: UmpireTask, view: &View) -> Result<Effect> {
        match task {
            UmpireTask::Tally => self.tally(ui, view),
            UmpireTask::Consult => {
                let all: Vec<_> = view.design().rulebook.tables_and_decks().collect();
                let (key, name) = all[self.one_of(ui, "Table or deck", all.iter().map(|one| one.1))?];
                let subject = self.holder(ui, view, view.design().consulted_by(key))?;
                muted(ui, "Its dice are asked for on the map, like any others.");
                Ok(Effect::Consult { key, name: name.to_owned(), subject })
            }
            UmpireTask::Discard => {
                let side = self.side(ui, view)?;
                let cards: Vec<_> = view.sentences.hand(side).zip(view.hand_of(side)).collect();
                let names = cards.iter().map(|(_, face)| face.map_or("A card, face down", |card| &card.name));
                Ok(Effect::Discard { side, card: cards[self.one_of(ui, "Card", names)?].0 })
            }
            UmpireTask::Grade => {
                let unit = self.unit(ui, view);
                let grades: Vec<_> = view.rules().qualities.iter().chain(&view.rules().traits).collect();
                let grade = self.one_of(ui, "Quality or trait", grades.iter().map(|grade| &*grade.name));
                muted(ui, "A trait that it has already is taken away.");
                view.situation().regrading(unit?, &grades[grade?].id)
            }
            UmpireTask::Halt => {
                let who = self.party(ui, view);
                let turns = figure(ui, "For how many turns", &mut self.number, 100);
                Ok(Effect::Halt { who: who?, turns })
            }
            UmpireTask::Modifier => {
                let who = self.party(ui, view);
                match self.signed(ui, "Added in combat", 9) {
                    0 => refuse!("Say how much to add, or to take off."),
                    add => Ok(Effect::NextBattle { who: who?, boon: Boon::Modifier(add as i8) }),
                }
            }
            UmpireTask::Leave => Ok(Effect::Leave { side: self.side(ui, view)?, heir: None }),
            _ => {
                let design = view.design();
                let packs = self.packs.get_or_insert_with(|| {
                    Pack::all().into_iter().filter(|pack| pack.suits(design) && !pack.is_in(design)).collect()
                });
                let pack = &packs
                    [picked(ui, "Pack", &mut self.chosen, packs.iter().map(|pack| pack.name.clone()).enumerate())?];
                muted(ui, &pack.about);
                Ok(Effect::Amend(Amendment::Pack(pack.id.clone())))
            }
        }
    }

    fn one_of<'a>(&mut self, ui: &mut Ui, label: &str, names: impl Iterator<Item = &'a str>) -> Result<usize> {
        picked(ui, label, &mut self.chosen, names.map(str::to_owned).enumerate())
    }

    fn signed(&mut self, ui: &mut Ui, label: &str, most: i32) -> i32 {
        let field = DragValue::new(&mut self.value).range(-most..=most).speed(0.1);
        labelled(ui, label, |ui| _ = ui.add(field).accessible_name(format!("Figure: {label}")));
        self.value
    }

    fn holder(&mut self, ui: &mut Ui, view: &View, kind: HolderKind) -> Result<Holder> {
        match kind {
            HolderKind::War => Ok(Holder::War),
            HolderKind::Place => self.place(ui, view).map(Holder::Place),
            HolderKind::Unit => self.unit(ui, view).map(Holder::Unit),
            _ => {
                let named = view
                    .situation()
                    .holders(kind)
                    .into_iter()
                    .map(|holder| (holder, capitalised(&view.holder_name(holder))));
                picked(ui, &capitalised(kind.noun()), &mut self.holder, named)
            }
        }
    }

    fn party(&mut self, ui: &mut Ui, view: &View) -> Result<Holder> {
        if view.design().marching_map().is_some() {
            choice(ui, "For", &mut self.pick, &[(0, "A whole side"), (1, "One formation")]);
        }
        self.holder(ui, view, if self.pick == 0 { HolderKind::Side } else { HolderKind::Formation })
    }

    fn tally(&mut self, ui: &mut Ui, view: &View) -> Result<Effect> {
        let tallies = &view.design().rulebook.tallies;
        let tally = &tallies[self.one_of(ui, "Tally", tallies.iter().map(|tally| &*tally.name))?];
        let holder = self.holder(ui, view, tally.of)?;
        let now = view.situation().tally(tally, holder);
        if view.shows(tally, holder) {
            muted(ui, format!("It stands at {now}."));
        }
        choice(ui, "Change", &mut self.pick, &[(0, "Add or take away"), (1, "Set it")]);
        let figure =
            self.signed(ui, if self.pick == 0 { "By" } else { "To" }, crate::engine::campaign::rulebook::LARGEST);
        Ok(Effect::set_tally(tally, holder, if self.pick == 0 { now.saturating_add(figure) } else { figure }))
    }
}
