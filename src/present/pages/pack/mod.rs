//! All that one battle needs on paper: its briefing and map, both rosters, the rules, and a slip for the result.

mod briefing;
mod short;
mod slip;

use self::briefing::Briefing;
use super::flow::Flow;
use super::reference::battle_rules;
use super::roster::add_rosters;
use super::sheet::{LOW_MASTHEAD, MASTHEAD, Masthead, matter_area, number_pages};
use super::{Document, Paper, Roster};
use crate::engine::battle::Battle;
use crate::present::draw::Palette;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PackLength {
    /// As few pages as can be read: for a small battle, the two sides of one sheet.
    #[default]
    Short,
    /// Each part starts a page, so that each player can have his own roster.
    Long,
}

pub fn battle_pack(
    battle: &Battle,
    armies: &[Roster],
    dateline: &str,
    palette: &Palette,
    length: PackLength,
    paper: Paper,
) -> Document {
    let engagement = &battle.engagement;
    let rules = &battle.rules;
    let size = paper.size();
    let above =
        [dateline, &rules.full_name()].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
    let masthead = |beside| Masthead { above: &above, title: &engagement.name, beside };
    let briefing = Briefing::new(battle, palette);
    let rules_pages = battle_rules(rules, engagement, paper);
    let mut pack = Document::new(format!("{}: battle pack", engagement.name), Vec::new());
    match length {
        PackLength::Short => {
            let front = short::front(&briefing, armies, matter_area(size, LOW_MASTHEAD));
            pack.add_section("Briefing and rosters", front.onto(&masthead("").low_page(size)));
            pack.add_section("Quick reference", rules_pages);
        }
        PackLength::Long => {
            let area = matter_area(size, MASTHEAD);
            let mut front = Flow::new(area, 1.0);
            briefing.fill_a_page(&mut front, &slip::turn_track(battle, area.width));
            pack.add_section("Briefing", front.onto(&masthead("Briefing").page(size)));
            add_rosters(&mut pack, armies, rules, paper);
            pack.add_section("Quick reference", rules_pages);
            let slip = Flow::shortest(area, |flow| slip::with_every_unit(engagement, flow));
            pack.add_section("Result slip", slip.onto(&masthead("Result slip").page(size)));
        }
    }
    number_pages(&mut pack.pages, &engagement.name);
    pack
}
