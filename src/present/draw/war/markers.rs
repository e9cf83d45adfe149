//! What stands on a campaign's map: armies, fleets, the hare and the hounds, and the marks of battles.

use super::Highlight;
use super::scene::Scene;
use crate::engine::army::{Banner, Colour};
use crate::engine::board::{Point, Rect};
use crate::engine::campaign::Knowledge;
use crate::engine::campaign::{Formation, FormationId, FormationKind, Moves};
use crate::engine::rules::Arm;
use crate::present::draw::curves::{rounded, smooth_ring};
use crate::present::draw::symbols::{battle_badge, outline};
use crate::present::draw::{Counter, Drawing, Paint, Palette, Pips, Typeface};

/// A counter narrower than this has no room for a name.
const NAMED: f32 = 70.0;

/// Heads in profile, as shares of a box.
const HARE: [(f32, f32); 17] = [
    (0.18, 0.66),
    (0.28, 0.52),
    (0.42, 0.45),
    (0.42, 0.26),
    (0.52, 0.09),
    (0.57, 0.26),
    (0.54, 0.42),
    (0.63, 0.27),
    (0.78, 0.17),
    (0.76, 0.34),
    (0.63, 0.5),
    (0.69, 0.64),
    (0.76, 0.8),
    (0.6, 0.88),
    (0.47, 0.88),
    (0.42, 0.77),
    (0.27, 0.75),
];
const HOUND: [(f32, f32); 14] = [
    (0.88, 0.43),
    (0.76, 0.38),
    (0.64, 0.35),
    (0.56, 0.25),
    (0.41, 0.22),
    (0.29, 0.32),
    (0.24, 0.54),
    (0.2, 0.74),
    (0.36, 0.84),
    (0.52, 0.86),
    (0.52, 0.7),
    (0.58, 0.61),
    (0.76, 0.6),
    (0.85, 0.54),
];

impl Scene<'_> {
    /// A formation, with a gold edge if it is selected or could be.
    pub fn marker(self, drawing: &mut Drawing, id: FormationId, rect: Rect, highlight: &Highlight, palette: &Palette) {
        let formation = &self.view[id];
        let is_selected = highlight.selected == Some(id);
        let counter = self.counter(formation);
        let banner = &self.view[formation.side];
        let is_lit = is_selected || highlight.selected.is_none() && highlight.movable.contains(&id);
        match formation.kind {
            FormationKind::Piece if is_lit => {
                let edge = if is_selected { palette.ink } else { palette.accent };
                drawing.circle(rect.centre(), rect.height / 2.0 + 5.5, Paint::fill(palette.gold).edged(1.5, edge));
            }
            _ if is_lit => counter.halo(drawing, rect, is_selected, palette),
            _ => {}
        }
        let colour = banner.colour.mix(palette.rule, if formation.has_marched { 0.38 } else { 0.0 });
        match formation.kind {
            FormationKind::Piece => animal(drawing, rect, self.is_hare(formation), banner.colour, palette),
            FormationKind::Fleet => {
                drawing.polygon(
                    outline(banner.outline, rect),
                    Paint::fill(palette.panel).edged(2.0, palette.legible(colour)),
                );
                ship(drawing, rect.grown(-3.0), palette.legible(colour));
            }
            _ if rect.width < NAMED => small_counter(drawing, rect, formation, banner, colour, palette),
            _ => counter.draw(drawing, rect, palette),
        }
    }

    fn is_hare(self, piece: &Formation) -> bool {
        matches!(self.design.map().map(|map| &map.moves), Some(Moves::Pursuit(rules)) if rules.hare == piece.side)
    }

    /// It has the symbol of the formation's commonest arm.
    fn counter<'a>(&'a self, formation: &'a Formation) -> Counter<'a> {
        let arms = || formation.troops().map(|(_, unit)| unit.arm);
        Counter {
            banner: &self.view[formation.side],
            name: &formation.name,
            arm: arms()
                .min_by_key(|&arm| std::cmp::Reverse(arms().filter(|&other| other == arm).count()))
                .or(Some(Arm::Foot)),
            pips: (formation.known == Knowledge::Wholly)
                .then(|| Pips { left: formation.strength(), full: formation.full_strength() }),
            note: if let Knowledge::Roughly(size) = formation.known { size.words() } else { "" },
            is_spent: formation.has_marched,
        }
    }
}

/// `3` for the 3rd Division, `II` for II Corps, `IG` for the Imperial Guard.
fn short_name(name: &str) -> String {
    let digits: String =
        name.chars().skip_while(|c| !c.is_ascii_digit()).take_while(char::is_ascii_digit).take(3).collect();
    let numeral = name.split(' ').find(|word| !word.is_empty() && word.chars().all(|c| "IVX".contains(c)));
    let initials =
        || name.split(' ').filter_map(|word| word.chars().next()).filter(|c| !c.is_lowercase()).take(2).collect();
    if digits.is_empty() { numeral.map_or_else(initials, str::to_owned) } else { digits }
}

fn small_counter(
    drawing: &mut Drawing,
    rect: Rect,
    formation: &Formation,
    banner: &Banner,
    colour: Colour,
    palette: &Palette,
) {
    let shape = |rect| outline(banner.outline, rect);
    drawing.polygon(shape(rect.moved(1.0, 2.0)), Paint::fill(colour.mix(Colour::BLACK, 0.55)));
    drawing.polygon(
        shape(rect),
        Paint::fill(colour).edged(1.2, if palette.is_dark { palette.muted } else { palette.panel }),
    );
    let style = Typeface::Bold.style(rect.height * 0.5, Colour::WHITE).centred();
    drawing.fitted_text(rect.at(0.5, 0.48), &short_name(&formation.name), style, rect.width * 0.8);
    let tab = Rect::around(rect.at(0.5, 0.76), rect.width * 0.66, rect.height * 0.37);
    drawing.polygon(rounded(tab, 3.0), Paint::fill(Palette::LIGHT.panel));
    let figure = style.sized(rect.height * 0.39).coloured(Palette::LIGHT.ink);
    let about = if formation.known == Knowledge::Wholly { "" } else { "~" };
    drawing.fitted_text(tab.at(0.5, 0.88), &format!("{about}{}", formation.strength()), figure, tab.width);
}

fn animal(drawing: &mut Drawing, rect: Rect, is_hare: bool, colour: Colour, palette: &Palette) {
    let disc = Rect::around(rect.centre(), rect.height, rect.height);
    let radius = rect.height / 2.0;
    drawing.circle(disc.centre().offset(1.0, 2.5), radius, Paint::fill(colour.mix(Colour::BLACK, 0.55)));
    drawing.circle(disc.centre(), radius, Paint::fill(colour).edged(1.5, palette.panel));
    let shape = |shares: &[(f32, f32)]| smooth_ring(&shares.iter().map(|&(x, y)| disc.at(x, y)).collect::<Vec<_>>(), 4);
    drawing.polygon(shape(if is_hare { &HARE } else { &HOUND }), Paint::fill(Palette::LIGHT.panel));
    drawing.circle(
        if is_hare { disc.at(0.38, 0.58) } else { disc.at(0.57, 0.39) },
        radius * 0.065,
        Paint::fill(colour),
    );
    if !is_hare {
        let ear = shape(&[(0.42, 0.29), (0.47, 0.44), (0.42, 0.64), (0.32, 0.58), (0.32, 0.38)]);
        drawing.polygon(ear, Paint::fill(colour.mix(Colour::WHITE, 0.35)));
    }
}

pub(super) fn ship(drawing: &mut Drawing, rect: Rect, colour: Colour) {
    let shape = |shares: &[(f32, f32)]| shares.iter().map(|&(x, y)| rect.at(x, y)).collect::<Vec<_>>();
    let hull =
        [(0.08, 0.36), (0.2, 0.6), (0.8, 0.6), (0.86, 0.44), (0.88, 0.7), (0.96, 0.8), (0.26, 0.8), (0.12, 0.64)];
    drawing.polygon(shape(&hull), Paint::fill(colour));
    drawing.polygon(
        shape(&[(0.33, 0.1), (0.69, 0.1), (0.72, 0.32), (0.68, 0.52), (0.34, 0.52), (0.37, 0.32)]),
        Paint::fill(colour),
    );
    for across in [0.36, 0.48, 0.6, 0.72] {
        drawing.line([rect.at(across, 0.76), rect.at(across - 0.07, 0.97)], rect.height * 0.05, colour);
    }
}

/// A battle that is due is larger, and filled.
pub(super) fn battle_mark(drawing: &mut Drawing, centre: Point, radius: f32, is_due: bool, palette: &Palette) {
    match is_due {
        true => battle_badge(
            drawing,
            centre,
            radius * 1.33,
            Paint::fill(palette.accent).edged(1.5, palette.panel),
            palette.panel,
        ),
        false => battle_badge(drawing, centre, radius, Paint::fill(palette.panel).edged(1.2, palette.ink), palette.ink),
    }
}
