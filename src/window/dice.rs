//! Asks for a die: click its face, type it, or let the app roll.

use egui::{Event, Id, Key, Ui, vec2};

use super::canvas::paint_in;
use super::intent::{Intents, PlayIntent};
use super::keys;
use super::theme::palette;
use super::widgets::{entered, primary, surface, text_field};
use crate::engine::dice::{Die, Face};
use crate::engine::play::Answer;
use crate::present::draw::{Paint, Typeface, symbols};

/// A space this soon after a typed die is taken as the gap in `6 3 2`, not as a wish to roll.
const TYPING_PAUSE: f64 = 1.5;
const LAST_TYPED: &str = "last typed die";

/// What the low and the high faces mean, and the first high face.
pub struct DieMeaning {
    pub low: &'static str,
    pub high: &'static str,
    pub from: u8,
}

pub fn ask(ui: &mut Ui, die: Die, meaning: Option<DieMeaning>, intents: &mut Intents) {
    let (palette, faces): (_, Vec<Face>) = (palette(ui), die.faces().collect());
    let across = faces.len().clamp(6, 12);
    let pitch = (ui.available_width() + 6.0) / across as f32;
    for row in faces.chunks(across) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            for &face in row {
                let (rect, response) =
                    surface(ui, vec2(pitch - 6.1, (pitch - 6.1).min(46.0)), &format!("I threw {face}"), false);
                let body =
                    Paint::fill(if response.hovered() { palette.panel.mix(palette.gold, 0.5) } else { palette.panel });
                let square = egui::Rect::from_center_size(rect.center(), egui::Vec2::splat(rect.height()));
                paint_in(ui, square, |drawing, rect| {
                    symbols::die(drawing, rect.grown(-1.0), face, body.edged(1.3, palette.ink), palette.ink)
                });
                intents.answer_when(response.clicked(), Answer::Die(face));
            }
        });
    }
    if let Some(meaning) = meaning.filter(|_| faces.len() <= across) {
        brackets(ui, &meaning, die, pitch);
    }
    let id = Id::unique("typed dice");
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.horizontal(|ui| {
        ui.set_height(38.0);
        let field = text_field(ui, "Type your dice", "or type: 6 3", &mut typed, 122.0)
            .on_hover_text("Type one die or several, then Enter");
        if entered(&field) && !typed.trim().is_empty() {
            let faces = die.read_handful(&std::mem::take(&mut typed));
            intents.attempt(faces.map(|faces| PlayIntent::Answer(faces.into_iter().map(Answer::Die).collect()).into()));
        }
        intents.answer_when(primary(ui, "Roll for me").on_hover_text("Space").clicked(), Answer::Roll);
    });
    ui.data_mut(|data| data.insert_temp(id, typed));
    if keys::is_typing_free(ui) {
        read_keys(ui, die, intents);
    }
}

/// A die that is typed before it is asked for. One that comes hard on the heels of a handful is one too many, and is dropped.
pub fn typed_ahead(ui: &Ui, die: Die) -> Option<Face> {
    let id = Id::unique(LAST_TYPED);
    let now = ui.input(|input| input.time);
    let number = |event: &Event| if let Event::Text(text) = event { text.parse().ok() } else { None };
    let face =
        ui.input(|input| input.events.iter().find_map(number)).filter(|_| keys::is_typing_free(ui) && die.0 <= 10)?;
    let last_typed: Option<f64> = ui.data(|data| data.get_temp(id));
    ui.data_mut(|data| data.insert_temp(id, now));
    last_typed.is_none_or(|then| now - then > TYPING_PAUSE).then_some(Face(face))
}

fn read_keys(ui: &Ui, die: Die, intents: &mut Intents) {
    let id = Id::unique(LAST_TYPED);
    let now = ui.input(|input| input.time);
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Text(text) if die.0 <= 10 && text.len() == 1 => {
                if let Ok(number) = text.parse() {
                    ui.data_mut(|data| data.insert_temp(id, now));
                    intents.answer(Answer::Die(Face(number)));
                }
            }
            Event::Key { key: Key::Space, pressed: true, repeat: false, .. } if keys::are_free(ui) => {
                let last_typed = ui.data_mut(|data| data.remove_temp::<f64>(id));
                intents.answer_when(last_typed.is_none_or(|then| now - then > TYPING_PAUSE), Answer::Roll);
            }
            _ => {}
        }
    }
}

fn brackets(ui: &mut Ui, meaning: &DieMeaning, die: Die, pitch: f32) {
    let palette = palette(ui);
    let low_faces = meaning.from.saturating_sub(1).min(die.0);
    super::canvas::picture(ui, ui.available_width(), 16.0, |drawing, rect| {
        let spans = [(0, low_faces, meaning.low, palette.muted), (low_faces, die.0, meaning.high, palette.accent)];
        for (first, end, word, colour) in spans.into_iter().filter(|span| span.0 < span.1) {
            let [left, right] = [f32::from(first) * pitch + 2.0, f32::from(end) * pitch - 8.0]
                .map(|x| rect.at(0.0, 0.5).offset(x, 0.0));
            let style = Typeface::Bold.style(14.0, colour).centred();
            let middle = left.lerp(right, 0.5);
            let gap = (style.width(word) / 2.0 + 6.0).min((right.x - left.x) / 2.0);
            drawing.line([left.offset(0.0, -7.0), left, middle.offset(-gap, 0.0)], 1.0, colour);
            drawing.line([right.offset(0.0, -7.0), right, middle.offset(gap, 0.0)], 1.0, colour);
            drawing.fitted_text(middle.offset(0.0, 4.5), word, style, right.x - left.x + 4.0);
        }
    });
}
