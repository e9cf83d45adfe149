//! The blow-by-blow log, newest first, and how the dice have fallen.

use egui::{Id, Ui};

use crate::engine::army::Colour;
use crate::engine::battle::Engagement;
use crate::engine::board::Rect;
use crate::engine::game::{Pair, Role};
use crate::engine::text::counted;
use crate::present::draw::{Paint, Typeface, symbols};
use crate::present::prose::{DiceTally, Passage, PassageKind};
use crate::window::canvas::picture;
use crate::window::theme::{CAPTION, SUBHEADING, palette, rgb, side_ink};
use crate::window::widgets::{self, bold, eyebrow, link, muted, serif, split};

/// A long battle's first turns are reached by stepping through it afterwards.
const MOST_SHOWN: usize = 150;

pub fn show(ui: &mut Ui, engagement: &Engagement, passages: &[Passage], tallies: &Pair<DiceTally>) {
    if !widgets::has_room_for_a_card(ui) {
        return;
    }
    let id = Id::unique("shows dice");
    let shows_dice: bool = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let (title, other) = if shows_dice { ("The dice", "Blow by blow") } else { ("Blow by blow", "How are the dice?") };
    widgets::tall_card(ui, None, |ui| {
        let switch = |ui: &mut Ui| {
            if link(ui, other).clicked() {
                ui.data_mut(|data| data.insert_temp(id, !shows_dice));
            }
        };
        split(ui, switch, |ui| drop(ui.label(serif(title, SUBHEADING))));
        widgets::scrolling(ui, ("log", shows_dice, passages.len()), |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            match shows_dice {
                true => Role::BOTH.into_iter().for_each(|side| luck(ui, engagement, side, &tallies[side])),
                false => passages
                    .iter()
                    .rev()
                    .take(MOST_SHOWN)
                    .enumerate()
                    .for_each(|(age, one)| passage(ui, engagement, one, age == 0)),
            }
        });
    });
}

fn passage(ui: &mut Ui, engagement: &Engagement, passage: &Passage, is_newest: bool) {
    let palette = palette(ui);
    let banner = passage.side.map(|side| &engagement.forces[side].banner);
    if passage.kind == PassageKind::Turn {
        ui.add_space(3.0);
        eyebrow(ui, &format!("{} began", passage.headline));
        ui.separator();
        return;
    }
    if passage.kind == PassageKind::Period {
        return drop(ui.label(serif(format!("{} began", passage.headline), CAPTION).color(rgb(palette.muted))));
    }
    ui.horizontal_top(|ui| {
        picture(ui, 22.0, 22.0, |drawing, rect| {
            let outline = banner.map_or(crate::engine::army::Outline::Rounded, |banner| banner.outline);
            drawing.polygon(
                symbols::outline(outline, rect),
                Paint::fill(palette.side_fill(banner.map_or(Colour::hex(0x6B6253), |banner| banner.colour))),
            );
            match passage.kind {
                PassageKind::Fight => symbols::swords(drawing, rect.centre(), 9.0, Colour::WHITE),
                PassageKind::Move => {
                    symbols::arrow(drawing, rect.at(0.2, 0.5), rect.at(0.84, 0.5), 5.0, Paint::fill(Colour::WHITE))
                }
                PassageKind::Die(face) => symbols::die(drawing, rect, face, Paint::default(), Colour::WHITE),
                PassageKind::Flag | PassageKind::Turn | PassageKind::Period => {
                    symbols::flag(drawing, rect.grown(-5.0), Colour::WHITE)
                }
            }
        });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(if is_newest { bold(&passage.headline) } else { passage.headline.as_str().into() });
            passage.details.iter().for_each(|line| drop(ui.label(egui::RichText::new(line).color(rgb(palette.muted)))));
        });
    });
}

fn luck(ui: &mut Ui, engagement: &Engagement, side: Role, tally: &DiceTally) {
    let palette = palette(ui);
    let banner = &engagement.forces[side].banner;
    ui.label(bold(format!("{} · {}", banner.name, counted(tally.thrown(), "die"))).color(side_ink(ui, banner.colour)));
    ui.label(tally.summary());
    if tally.faces.is_empty() {
        return;
    }
    let expected = tally.thrown() as f32 / tally.faces.len() as f32;
    picture(ui, ui.available_width().min(320.0), 74.0, |drawing, rect| {
        let pitch = rect.width / tally.faces.len() as f32;
        let tallest = tally.faces.iter().copied().max().unwrap_or(1) as f32;
        let top = |count: f32| 56.0 - 40.0 * count / tallest;
        for (index, &count) in tally.faces.iter().enumerate() {
            let bar = Rect::new((index as f32 + 0.2) * pitch, top(count as f32), pitch * 0.6, 56.0 - top(count as f32));
            drawing.rect(bar, Paint::fill(palette.side_fill(banner.colour)));
            drawing.text(
                bar.at(0.5, 0.0).offset(0.0, -3.0),
                count.to_string(),
                Typeface::Sans.style(13.0, palette.ink).centred(),
            );
            let die = Rect::around(bar.at(0.5, 1.0).offset(0.0, 10.0), 15.0, 15.0);
            symbols::die(
                drawing,
                die,
                crate::engine::dice::Face(index as u8 + 1),
                Paint::line(1.0, palette.muted),
                palette.ink,
            );
        }
        drawing.dashed(
            &[0.0, rect.width].map(|x| crate::engine::board::point(x, top(expected))),
            4.0,
            1.2,
            palette.accent,
        );
    });
    muted(ui, format!("The dashed line is the {expected:.1} of each face to be expected."));
}
