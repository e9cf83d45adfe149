//! An amount, built a part at a time from menus.

use egui::Ui;

use super::form::{FieldSlot, Filling};
use super::inputs::{MenuEntries, figure};
use crate::engine::campaign::rulebook::{AmountTerm, LARGEST, amount_of};
use crate::engine::campaign::{Amount, Factor};
use crate::engine::dice::Die;
use crate::window::widgets::{self, menu_choice, muted, small_link};

const NUMBER: &str = "1";
const DICE: &str = "D6";

/// `factors` are the tallies and counts that it may use.
pub(super) fn amount_editor(ui: &mut Ui, about: &str, amount: &mut Amount, factors: &MenuEntries, has_dice: bool) {
    let mut removed = None;
    let can_remove = amount.terms.len() > 1;
    for (index, term) in amount.terms.iter_mut().enumerate() {
        let about = if index == 0 { about.to_owned() } else { format!("{about}, part {}", index + 1) };
        ui.push_id(index, |ui| {
            part(ui, &about, term, factors, has_dice);
            if can_remove && small_link(ui, "Remove this part", &about).clicked() {
                removed = Some(index);
            }
        });
    }
    removed.into_iter().for_each(|index| _ = amount.terms.remove(index));
    if small_link(ui, "Plus or minus something else", about).clicked() {
        amount.terms.push(Factor::Number(1).into());
    }
}

fn whole(ui: &mut Ui, about: &str, now: i32, range: [i32; 2]) -> i32 {
    figure(ui, about, now.into(), range.map(i64::from), 0).map_or(now, |new| new as i32)
}

fn part(ui: &mut Ui, about: &str, term: &mut AmountTerm, factors: &MenuEntries, has_dice: bool) {
    let mut kind = match &term.factor {
        Factor::Number(_) => NUMBER.to_owned(),
        Factor::Dice { .. } => DICE.to_owned(),
        named => named.to_string(),
    };
    let mut kinds = vec![(NUMBER.to_owned(), "A number".to_owned())];
    kinds.extend(has_dice.then(|| (DICE.to_owned(), "Dice".to_owned())));
    kinds.extend(factors.iter().cloned());
    kinds.extend(
        kinds.iter().all(|known| known.0 != kind).then(|| (kind.clone(), "Something that is not there".to_owned())),
    );
    ui.horizontal(|ui| {
        let signs = [(false, "+".to_owned()), (true, "–".to_owned())];
        widgets::cell(ui, 48.0, |ui| {
            menu_choice(ui, &format!("{about}: plus or minus"), &mut term.is_taken_away, &signs)
        });
        let room = ui.available_width() - if kind == NUMBER { 68.0 } else { 2.0 };
        if widgets::cell(ui, room.floor(), |ui| menu_choice(ui, &format!("{about}: kind"), &mut kind, &kinds))
            && let Ok(factor) = Factor::parse(&kind)
        {
            *term = AmountTerm { is_taken_away: term.is_taken_away, ..factor.into() };
        } else if let Factor::Number(number) = &mut term.factor {
            *number = whole(ui, about, *number, [0, LARGEST]);
        }
    });
    if matches!(term.factor, Factor::Number(_)) {
        return;
    }
    if let Factor::Dice { count, die } = &mut term.factor {
        ui.horizontal(|ui| {
            *count = whole(ui, &format!("{about}: how many dice"), (*count).into(), [1, 20]) as u8;
            muted(ui, if *count == 1 { "die, of" } else { "dice, of" });
            *die = Die(whole(ui, &format!("{about}: faces"), die.0.into(), [2, 100]) as u8);
            muted(ui, "faces");
        });
    }
    ui.horizontal(|ui| {
        ui.set_height(26.0);
        muted(ui, "times");
        term.times = whole(ui, &format!("{about}: times"), term.times, [1, LARGEST]);
        muted(ui, "divided by");
        term.over = whole(ui, &format!("{about}: divided by"), term.over, [1, LARGEST]);
    });
}

impl Filling<'_> {
    /// A field's one choice, if it has one, is a word that may stand in its place.
    pub(super) fn amount(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let field = slot.field;
        let Some(factors) = self.menus(&slot.key).map(|menus| menus.factors()) else { return };
        match field.none {
            Some(_) if !self.switch(ui, slot) => return,
            Some(_) => {}
            None => drop(ui.label(&slot.label)),
        }
        if let Some((word, label)) = self.choices(slot).pop() {
            let mut is_word = self.tree.text(&slot.key) == word;
            if ui.checkbox(&mut is_word, label).changed() {
                self.tree.set(&slot.key, if is_word { word.into() } else { toml::Value::from(1) });
            }
            if is_word {
                return;
            }
        }
        let before = self.tree.get(&slot.key).and_then(|value| amount_of(value).ok()).unwrap_or(Amount::of(0));
        let mut amount = before.clone();
        ui.indent("amount", |ui| amount_editor(ui, &slot.about, &mut amount, &factors, !field.has_no_dice));
        match amount.to_string() {
            _ if amount == before => {}
            written
                if written != "-0"
                    && let Ok(number) = written.parse::<i64>() =>
            {
                self.tree.set(&slot.key, number)
            }
            written => self.tree.set(&slot.key, written),
        }
    }
}
