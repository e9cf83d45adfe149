//! A turn's cards: those drawn so far, and the pack to draw or pick the next from.

use egui::{Event, Id, Key, Ui, vec2};

use crate::engine::campaign::{CardState, PackCard};
use crate::engine::play::Answer;
use crate::engine::text::capitalised;
use crate::engine::view::View;
use crate::present::draw::cards::playing_card;
use crate::present::prompts::{already_drawn, card_called};
use crate::window::canvas::{fingerprint, paint_in, picture};
use crate::window::intent::Intents;
use crate::window::keys;
use crate::window::theme::palette;
use crate::window::widgets::{self, entered, primary, surface, text_field};

/// The cards of this turn, with a back for each that is still to come.
pub fn hand(ui: &mut Ui, cards: &CardState) {
    let palette = palette(ui);
    let drawn = &cards.hand;
    let all = cards.to_draw;
    if all > 0 {
        let pitch = (136.0 / f32::from(all)).min(34.0);
        let label = drawn.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let cards = picture(ui, pitch * f32::from(all - 1) + 32.0, 44.0, |drawing, rect| {
            for index in 0..all {
                let card =
                    crate::engine::board::Rect::new(1.0 + f32::from(index) * pitch, 1.0, 30.0, rect.height - 2.0);
                playing_card(drawing, card, drawn.get(usize::from(index)).copied(), palette);
            }
        });
        if !drawn.is_empty() {
            cards.on_hover_text(capitalised(&label));
        }
    }
}

pub fn ask(ui: &mut Ui, view: &View, intents: &mut Intents) {
    let id = Id::unique("typed card");
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let is_space = keys::tapped(ui, Key::Space);
    let is_letter = |event: &Event| matches!(event, Event::Text(text) if !text.trim().is_empty());
    let begins_typing = keys::is_typing_free(ui) && ui.input(|input| input.events.iter().any(is_letter));
    // The field must have the focus before it is drawn, if it is to take the first letter.
    if let Some(field) = ui.data(|data| data.get_temp::<Id>(id)).filter(|_| begins_typing) {
        ui.memory_mut(|memory| memory.request_focus(field));
    }
    let mut named = None;
    ui.horizontal(|ui| {
        ui.set_height(38.0);
        let field = text_field(ui, "Type your card", "or type: 9s", &mut typed, 108.0)
            .on_hover_text("Such as 9s, king of hearts or red joker, then Enter");
        ui.data_mut(|data| data.insert_temp(id, field.id));
        if entered(&field) && !typed.trim().is_empty() {
            named = intents.unless_refused(card_called(&std::mem::take(&mut typed)));
        }
        ui.menu_button("Pick…", |ui| named = pack(ui, &view.cards).or(named));
        intents.answer_when(primary(ui, "Draw for me").on_hover_text("Space").clicked() || is_space, Answer::Roll);
    });
    ui.data_mut(|data| data.insert_temp(id, typed));
    take(ui, view, named, intents);
}

/// A card that is out is taken only when it is named twice running, or the player says so.
fn take(ui: &mut Ui, view: &View, named: Option<PackCard>, intents: &mut Intents) {
    let id = Id::unique("doubted card");
    let moment = fingerprint((view.turn, &view.cards));
    let kept: Option<(u64, PackCard)> = ui.data(|data| data.get_temp(id));
    let doubted = kept.filter(|&(then, _)| then == moment).map(|(_, card)| card);
    let mut taken = named.filter(|&card| view.cards.face_of(card).is_some() || doubted == Some(card));
    if let Some(card) = named.or(doubted).filter(|_| taken.is_none()) {
        widgets::warning(ui, already_drawn(card));
        taken = ui.button("Take it all the same").clicked().then_some(card);
        ui.data_mut(|data| data.insert_temp(id, (moment, card)));
    }
    if let Some(card) = taken {
        ui.data_mut(|data| data.remove::<(u64, PackCard)>(id));
        intents.answer(view.turning_up(card));
    }
}

/// The whole pack, with those that are out face down. Returns the one that is clicked.
fn pack(ui: &mut Ui, cards: &CardState) -> Option<PackCard> {
    let mut clicked = None;
    let (palette, all): (_, Vec<PackCard>) = (palette(ui), PackCard::all().collect());
    widgets::muted(ui, "Click the card that you drew.");
    // The pack goes by rank, so every fourth card is of one suit, and a Joker ends each of the first two rows.
    for row in 0..4 {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for &card in all.iter().skip(row).step_by(4) {
                let place = cards.face_of(card);
                let (rect, response) = surface(ui, vec2(34.0, 46.0), &capitalised(&card.to_string()), false);
                paint_in(ui, rect, |drawing, rect| {
                    playing_card(drawing, rect.grown(-2.0), place.map(|_| card), palette)
                });
                if response.clicked() {
                    clicked = Some(card);
                    ui.close();
                }
            }
        });
    }
    clicked
}
