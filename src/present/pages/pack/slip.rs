//! What is written down during a battle and after it: the turn and the result.

use crate::engine::army::Unit;
use crate::engine::battle::{Battle, BattleResult, Engagement};
use crate::engine::board::{Rect, point};
use crate::engine::game::Role;
use crate::present::draw::{Drawing, Paint, Typeface, symbols};
use crate::present::pages::flow::Flow;
use crate::present::pages::sheet::{INK, body, bold, boxed, capitals, fate_boxes, small};
use crate::present::prose::result_headline;

/// For rules with no nightfall, and for a night that is too far off to print.
const USUAL_TURNS: u16 = 12;
const MOST_TURNS: u16 = 48;
/// A slip this wide has its three results in one row.
const WIDE: f32 = 420.0;

fn label(flow: &mut Flow, words: &str) {
    flow.draw(17.0, |strip, _| strip.text(point(0.0, 12.5), words, capitals()));
}

pub(super) fn turn_track(battle: &Battle, width: f32) -> Drawing {
    let night = battle.engagement.terms.nightfall.or(battle.rules.victory.nightfall);
    let night = night.filter(|_| !battle.rules.is_stand_in);
    let turns: Vec<u16> = (1..=night.unwrap_or(USUAL_TURNS).clamp(1, MOST_TURNS)).collect();
    let rows = turns.len().div_ceil((width / 17.0) as usize);
    let a_row = turns.len().div_ceil(rows);
    let pitch = (width / a_row as f32).min(30.0);
    let mut track = Flow::endless(width);
    label(&mut track, "TURN");
    for row in turns.chunks(a_row) {
        track.draw(20.0, |strip, _| {
            for (index, &turn) in row.iter().enumerate() {
                let cell = Rect::new(index as f32 * pitch, 0.0, pitch, 20.0);
                strip.rect(
                    cell,
                    Paint::fill(if Some(turn) == night { INK.gold } else { INK.paper }).edged(0.7, INK.ink),
                );
                strip.text(cell.at(0.5, 0.67), turn.to_string(), body().sized(9.5).centred());
            }
        });
    }
    track.skip(3.0);
    track.into_strip()
}

/// In the order in which the app asks, when the result is entered.
pub(super) fn result(engagement: &Engagement, width: f32) -> Drawing {
    let mut slip = Flow::endless(width);
    label(&mut slip, "RESULT");
    let a_row = if width < WIDE { 1 } else { 3 };
    for row in BattleResult::ALL.chunks(a_row) {
        slip.draw(17.0, |strip, _| {
            let pitch = width / a_row as f32;
            for (index, &result) in row.iter().enumerate() {
                let left = index as f32 * pitch;
                strip.rect(Rect::new(left, 1.0, 13.0, 13.0), Paint::line(0.8, INK.ink));
                let words = Rect::new(left + 19.0, -0.5, pitch - 22.0, 16.0);
                boxed(strip, words, &result_headline(engagement, result), bold().sized(10.0));
            }
        });
    }
    slip.draw(21.0, |strip, _| {
        for (label, from, to) in [("Played on", 0.0, 0.47), ("Turns", 0.49, 0.71), ("Score", 0.73, 1.0)] {
            let style = small().coloured(INK.ink);
            strip.text(point(from * width, 16.0), label, style);
            strip.rule(from * width + style.width(label) + 3.0, to * width, 17.0, 0.4, INK.muted);
        }
    });
    slip.into_strip()
}

/// The result, and a box for what each unit had left.
pub(super) fn with_every_unit(engagement: &Engagement, flow: &mut Flow) {
    const ROW: f32 = 21.0;
    flow.add(&result(engagement, flow.width()));
    flow.skip(10.0);
    flow.side_by_side(12.0, |index, column| {
        let force = &engagement.forces[Role::BOTH[index]];
        for (index, unit) in force.units.iter().enumerate() {
            if column.make_room(ROW) || index == 0 {
                column.draw(24.0, |strip, rect| heads(strip, &force.heading(), rect));
            }
            column.draw(ROW, |strip, rect| row(strip, unit, rect));
        }
    });
    flow.skip(8.0);
    flow.ruled("What happened");
}

fn heads(strip: &mut Drawing, force: &str, rect: Rect) {
    strip.rect(rect, Paint::fill(INK.gold));
    boxed(strip, Rect::new(6.0, 1.0, rect.width - 86.0, 22.0), force, Typeface::Serif.style(14.0, INK.ink));
    strip.text(point(rect.right() - 56.0, 15.0), "HAD", capitals().centred());
    strip.text(point(rect.right() - 19.0, 15.0), "LEFT", capitals().centred());
}

fn row(strip: &mut Drawing, unit: &Unit, rect: Rect) {
    let right = rect.right() - 6.0;
    let name_end = if unit.is_general() {
        fate_boxes(strip, point(right, 14.0))
    } else {
        strip.rect(Rect::new(right - 26.0, 2.5, 26.0, 16.0), Paint::line(0.7, INK.ink));
        strip.text(point(rect.right() - 56.0, 14.0), unit.strength.to_string(), body().centred());
        right - 66.0
    };
    symbols::arm(strip, unit.arm, Rect::new(6.0, 5.0, 17.0, 11.0), INK.ink);
    boxed(strip, Rect::new(29.0, 0.5, name_end - 29.0, 20.0), &unit.name, body().sized(10.0));
    strip.rule(0.0, rect.right(), rect.bottom(), 0.4, INK.rule);
}
