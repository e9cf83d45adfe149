//! Counters at the size of real bases, and the covers and blanks that hide them in fog of war.

use super::{Stock, piece};
use crate::engine::army::{Banner, Unit};
use crate::engine::battle::{Guise, Veil};
use crate::engine::board::{Rect, point};
use crate::engine::fault::Result;
use crate::engine::rules::{Arm, RuleSet};
use crate::present::draw::{Drawing, Paint, symbols};
use crate::present::pages::sheet::{body, bold, boxed, tick_boxes};
use crate::present::pages::{Document, Length, Roster};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bases {
    pub frontage: Length,
    /// Of foot and generals; of horse, machine guns and wagons; and of artillery.
    pub depths: [Length; 3],
}

impl Default for Bases {
    /// The usual ones for 15 mm figures.
    fn default() -> Self {
        Self { frontage: Length::mm(40), depths: [20, 30, 40].map(Length::mm) }
    }
}

impl Bases {
    /// Bare numbers are millimetres, and what is left empty is as usual. One depth serves for all.
    pub fn typed(frontage: &str, depths: &[String]) -> Result<Self> {
        let length =
            |text: &str, usual| if text.trim().is_empty() { Ok(usual) } else { Length::parse(text, Length::MM) };
        let mut bases = Self { frontage: length(frontage, Self::default().frontage)?, ..Self::default() };
        if ![0, 1, 3].contains(&depths.len()) {
            crate::engine::fault::refuse!("Give one depth for all bases, or three: of foot, horse and guns.");
        }
        for (depth, text) in bases.depths.iter_mut().zip(depths.iter().cycle()) {
            *depth = length(text, *depth)?;
        }
        Ok(bases)
    }

    fn of(self, arm: Arm) -> Drawing {
        let depth = match arm {
            Arm::Foot | Arm::Bows | Arm::General => 0,
            Arm::Horse | Arm::HorseBows | Arm::MachineGuns | Arm::Train | Arm::Air => 1,
            Arm::Guns => 2,
        };
        piece(self.frontage, self.depths[depth])
    }
}

/// With any blanks, each unit also gets a cover that shows no more than the rules let the enemy see. A blank is the same
/// as a cover, so the two cannot be told apart.
pub fn counters(
    name: &str,
    armies: &[Roster],
    rules: &RuleSet,
    bases: Bases,
    blanks: &[u8],
    stock: Stock,
) -> Result<Document> {
    bases.frontage.within("A base’s frontage", Length::mm(15), Length::mm(180))?;
    bases
        .depths
        .iter()
        .try_for_each(|depth| depth.within("A base’s depth", Length::mm(10), Length::mm(180)).map(drop))?;
    let veil = if rules.hiding.is_some() && rules.fog.is_none() { Veil::Hidden } else { Veil::Masked };
    let mut pieces = Vec::new();
    for (army, &blanks) in armies.iter().zip(blanks) {
        let units = army.units().map(|(_, unit)| unit).filter(|unit| unit.is_general() || !unit.strength.is_none());
        pieces.extend(units.clone().map(|unit| counter(unit, &army.banner, bases, stock)));
        let guises: Vec<Guise> =
            units.filter(|unit| !unit.is_general() && blanks > 0).filter_map(|unit| Guise::of(veil, unit)).collect();
        let deepest = bases.depths.into_iter().max().unwrap_or(bases.frontage);
        for guise in guises.iter().chain(std::iter::repeat_n(guises.first().unwrap_or(&Guise::Foot), blanks.into())) {
            let base = if *guise == Guise::Unknown { piece(bases.frontage, deepest) } else { bases.of(guise.arm()) };
            pieces.push(cover(base, *guise, &army.banner, stock));
        }
    }
    pieces.sort_by(|one, two| one.height.total_cmp(&two.height));
    Ok(stock.sheets(format!("{name}: counters"), &format!("a frontage of {}", bases.frontage), pieces))
}

/// Paints the base, and returns the room for what goes on it.
fn face(base: &mut Drawing, banner: &Banner, paint: Paint) -> Rect {
    let edge = base.width.min(base.height) * 0.07;
    base.polygon(symbols::outline(banner.outline, base.bounds().grown(-edge)), paint);
    let room = base.bounds().grown(-edge);
    Rect::around(room.centre(), room.width - 3.2 * edge, room.height - 2.2 * edge)
}

fn counter(unit: &Unit, banner: &Banner, bases: Bases, stock: Stock) -> Drawing {
    let mut base = bases.of(unit.arm);
    let (paint, ink) = stock.livery(banner);
    let room = face(&mut base, banner, paint);
    let line = (room.height * 0.3).min(room.width * 0.17);
    let symbol = Rect::new(room.left + line * 0.2, room.top, line * 1.55, line);
    symbols::arm(&mut base, unit.arm, symbol, ink);
    let beside = Rect::new(symbol.right() + line * 0.4, room.top, room.right() - symbol.right() - line * 0.6, line);
    // Boxes that would be too small to tick give way to a number.
    let side = (beside.width / (unit.full.0 as f32 * 1.3)).min(line * 0.85);
    if side >= 6.0 {
        tick_boxes(
            &mut base,
            point(beside.right() - (unit.full.0 as f32 * 1.3 - 0.3) * side, beside.centre().y - side / 2.0),
            unit,
            side,
            u32::MAX,
        );
    } else if !unit.full.is_none() {
        boxed(&mut base, beside, &unit.strength.to_string(), bold().sized(line).coloured(ink).flush_right());
    }
    let grades = unit.distinctions();
    let foot = if grades.is_empty() || room.height < 36.0 { 0.0 } else { (room.height * 0.2).min(line * 0.8) };
    let name = Rect::new(room.left, symbol.bottom() + 1.0, room.width, room.height - line - foot - 1.0);
    boxed(&mut base, name, &unit.name, bold().sized(line * 0.85).coloured(ink).centred());
    if foot > 0.0 {
        boxed(
            &mut base,
            Rect::new(room.left + line * 0.3, name.bottom(), room.width - line * 0.6, foot),
            &grades,
            body().sized(foot * 0.85).coloured(ink).centred(),
        );
    }
    base
}

fn cover(mut base: Drawing, guise: Guise, banner: &Banner, stock: Stock) -> Drawing {
    let (paint, ink) = stock.livery(banner);
    let room = face(&mut base, banner, paint);
    let line = (room.height * 0.5).min(room.width * 0.26);
    let sign = Rect::around(room.centre().offset(0.0, -line * 0.4), line * 1.55, line);
    match guise {
        Guise::Unknown => boxed(&mut base, sign, "?", bold().sized(line).coloured(ink).centred()),
        _ => symbols::arm(&mut base, guise.arm(), sign, ink),
    }
    let words = Rect::new(room.left, sign.bottom() + 1.0, room.width, line * 0.8);
    boxed(&mut base, words, &format!("{}?", guise.name()), bold().sized(line * 0.5).coloured(ink).centred());
    base
}
