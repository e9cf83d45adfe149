//! The turns along the foot of the map, with the battles fought on each.

use egui::{Sense, Ui};

use super::cache::RECENT_TURNS;
use crate::engine::board::{Rect, point};
use crate::engine::campaign::{Entry, Turn};
use crate::engine::view::View;
use crate::present::draw::{Drawing, Paint, Typeface, symbols};
use crate::present::prose::result_headline;
use crate::window::canvas::Canvas;
use crate::window::intent::{Intents, Show};
use crate::window::theme::{BODY, SUBHEADING, palette, rgb};

const LABEL: f32 = 170.0;
const PITCH: f32 = 104.0;
const BADGE: f32 = 10.0;

pub fn show(ui: &mut Ui, view: &View, battles: &[Entry], intents: &mut Intents) {
    let Some(calendar) = view.design().calendar else { return };
    let palette = palette(ui);
    let rect = ui.available_rect_before_wrap();
    let now = view.turn;
    ui.painter().rect(rect, 4, rgb(palette.panel), egui::Stroke::new(1.0, rgb(palette.rule)), egui::StrokeKind::Inside);
    let mut drawing = Drawing::new(rect.width(), rect.height());
    let canvas = Canvas::fitted(ui, "timeline", rect, &drawing);
    drawing.text(point(15.0, 29.0), "Timeline", Typeface::Serif.style(SUBHEADING, palette.ink));
    drawing.text(
        point(15.0, 51.0),
        format!("Turn {now} of {}", calendar.last_turn),
        Typeface::Sans.style(BODY, palette.muted),
    );
    let last = if view.is_over() { now } else { calendar.last_turn };
    let shown = (((rect.width() - LABEL) / PITCH) as u32).clamp(1, RECENT_TURNS).min(last.0);
    let first = now.0.saturating_sub(shown * 2 / 3).clamp(1, last.0 + 1 - shown);
    let pitch = ((rect.width() - LABEL) / shown as f32).min(1.6 * PITCH);
    for turn in (first..first + shown).map(Turn) {
        let at = point(LABEL + (turn.0 - first) as f32 * pitch, 24.0);
        let onward = [at, at.offset(pitch - 22.0 * f32::from(turn.0 + 1 == first + shown), 0.0)];
        match turn {
            _ if turn == last => {}
            _ if turn < now => drawing.line(onward, 2.0, palette.ink),
            _ => drawing.dashed(&onward, 4.0, 1.2, palette.rule),
        }
        let (disc, figure, date) = match turn.cmp(&now) {
            std::cmp::Ordering::Less => {
                (Paint::fill(palette.ink), palette.panel, Typeface::Sans.style(BODY, palette.ink))
            }
            std::cmp::Ordering::Equal => (
                Paint::fill(palette.accent).edged(3.0, palette.gold),
                palette.panel,
                Typeface::Bold.style(BODY, palette.accent),
            ),
            std::cmp::Ordering::Greater => (
                Paint::fill(palette.panel).edged(1.3, palette.rule),
                palette.muted,
                Typeface::Sans.style(BODY, palette.muted),
            ),
        };
        drawing.circle(at, if turn == now { 15.0 } else { 13.0 }, disc);
        drawing.fitted_text(at.offset(0.0, 5.0), &turn.to_string(), Typeface::Bold.style(13.5, figure).centred(), 24.0);
        drawing.text(at.offset(0.0, 33.0), view.briefly(calendar.date(turn)), date.centred());
        if turn < now {
            let response = canvas.spot(ui, turn, Rect::around(at, 26.0, 26.0), &format!("Turn {turn}"), Sense::click());
            intents.when(
                response
                    .on_hover_text("See how things stood")
                    .on_hover_cursor(egui::CursorIcon::PointingHand)
                    .clicked(),
                Show::Turn(turn),
            );
        }
        let fought: Vec<_> = battles.iter().filter(|entry| entry.turn == turn).filter_map(Entry::report).collect();
        let step = ((pitch - 36.0) / fought.len().max(1) as f32).min(2.0 * BADGE + 2.0);
        for (index, report) in fought.iter().enumerate() {
            let centre = at.offset(pitch / 2.0 + (index as f32 - (fought.len() - 1) as f32 / 2.0) * step, 0.0);
            let winner = report
                .outcome
                .verdict
                .result
                .winner()
                .map(|side| palette.legible(report.engagement.forces[side].banner.colour));
            let colour = winner.unwrap_or(palette.muted);
            symbols::battle_badge(&mut drawing, centre, BADGE, Paint::fill(palette.panel).edged(1.3, colour), colour);
            let label = format!(
                "{}: {}",
                report.engagement.name,
                result_headline(&report.engagement, report.outcome.verdict.result)
            );
            let response =
                canvas.spot(ui, report.number, Rect::around(centre, step, 2.0 * BADGE), &label, Sense::click());
            intents.when(
                response.on_hover_text(label).on_hover_cursor(egui::CursorIcon::PointingHand).clicked(),
                Show::Battle(report.number),
            );
        }
    }
    canvas.paint(&drawing);
}
