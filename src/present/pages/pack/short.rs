//! The front of a short pack: all but the rules, on one page if it can be read there.

use super::briefing::Briefing;
use super::slip;
use crate::engine::board::Rect;
use crate::engine::game::Role;
use crate::present::draw::Drawing;
use crate::present::pages::Roster;
use crate::present::pages::flow::{Flow, SCALES};
use crate::present::pages::roster::BattleRoster;

const GAP: f32 = 8.0;
/// A last page with less on it than this looks like waste.
const LEAST_FILLED: f32 = 0.35;

pub(super) fn front(briefing: &Briefing, armies: &[Roster], area: Rect) -> Flow {
    let front = ShortFront { briefing, armies, area };
    SCALES.into_iter().find_map(|scale| front.on_one_page(scale)).unwrap_or_else(|| front.on_several_pages())
}

struct ShortFront<'a> {
    briefing: &'a Briefing<'a>,
    armies: &'a [Roster],
    area: Rect,
}

impl ShortFront<'_> {
    /// The map has whatever the rosters leave.
    fn on_one_page(&self, scale: f32) -> Option<Flow> {
        let rosters = self.with_rosters(Flow::new(self.area, scale));
        let rosters = Some(rosters).filter(|rosters| rosters.page_count() == 1)?;
        let head = self.head(self.area.height * (1.0 - rosters.length()) - GAP)?;
        Some(self.with_rosters(self.starting_with(&head, scale))).filter(|front| front.page_count() == 1)
    }

    /// The map has a page to itself, unless a small one saves a page or fills the last.
    fn on_several_pages(&self) -> Flow {
        let mut whole_page = Flow::new(self.area, 1.0);
        self.briefing.fill_a_page(&mut whole_page, &self.slip(self.area.width));
        whole_page.ruled("What happened");
        whole_page.turn_page();
        let small_head = (7..12).find_map(|steps| self.head(40.0 * steps as f32));
        let after_a_page = SCALES.map(|scale| whole_page.clone().at_scale(scale));
        let after_a_head = small_head.iter().flat_map(|head| SCALES.map(|scale| self.starting_with(head, scale)));
        let waste = |front: &Flow| (front.page_count(), front.used() < LEAST_FILLED * front.page_height());
        let fronts = after_a_page.into_iter().chain(after_a_head).map(|start| self.with_rosters(start));
        let mut front = fronts.min_by_key(waste).unwrap_or(whole_page);
        front.ruled("Notes");
        front
    }

    fn head(&self, height: f32) -> Option<Drawing> {
        self.briefing.in_two_columns(self.area.width, height, |width| self.slip(width))
    }

    fn slip(&self, width: f32) -> Drawing {
        let mut both = Flow::endless(width);
        both.add(&slip::turn_track(self.briefing.battle, width));
        both.add(&slip::result(&self.briefing.battle.engagement, width));
        both.into_strip()
    }

    fn starting_with(&self, head: &Drawing, scale: f32) -> Flow {
        let mut flow = Flow::new(self.area, 1.0);
        flow.add(head);
        flow.skip(GAP - 0.1);
        flow.at_scale(scale)
    }

    /// One under the other, or side by side if that is shorter.
    fn with_rosters(&self, start: Flow) -> Flow {
        let roster = |index: usize, width: f32| {
            BattleRoster::new(self.briefing.battle, Role::BOTH[index], &self.armies[index], width)
        };
        let mut stacked = start.clone();
        roster(0, stacked.width()).pour(&mut stacked);
        stacked.skip(GAP);
        roster(1, stacked.width()).pour(&mut stacked);
        if [0, 1].into_iter().any(|index| roster(index, start.width() / 2.0 - GAP).is_cramped()) {
            return stacked;
        }
        let mut beside = start;
        beside.side_by_side(GAP, |index, column| roster(index, column.width()).pour(column));
        if beside.length() < stacked.length() { beside } else { stacked }
    }
}
