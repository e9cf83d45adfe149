//! What every roster is made of: rows in a frame, and the special rules under them.

use super::Roster;
use crate::engine::board::point;
use crate::engine::rules::RuleSet;
use crate::present::draw::{Drawing, Typeface};
use crate::present::pages::flow::Flow;
use crate::present::pages::sheet::{INK, body, bold};

/// The most of a page that is left empty to keep a frame whole.
const MOST_WASTED: f32 = 0.2;

pub(super) struct FramedRows<'a> {
    pub heading: &'a Drawing,
    /// The heading on each later page.
    pub continued: &'a dyn Fn() -> Drawing,
    pub rows: Vec<Drawing>,
}

impl FramedRows<'_> {
    /// `heads` go over the frame at the top of each new page.
    pub fn pour(&self, flow: &mut Flow, heads: Option<&Drawing>) {
        let height =
            |count: usize| self.heading.height + self.rows.iter().take(count).map(|row| row.height).sum::<f32>();
        let is_near_the_foot = flow.room() < MOST_WASTED * flow.page_height();
        let make_room = |flow: &mut Flow, height: f32| {
            if let (true, Some(heads)) = (flow.make_room(height), heads) {
                flow.add(heads);
            }
        };
        make_room(flow, height(if is_near_the_foot { self.rows.len() } else { 1 }));
        let mut top = flow.used();
        flow.add(self.heading);
        for row in &self.rows {
            if row.height > flow.room() + 0.01 {
                flow.frame(top);
                make_room(flow, row.height);
                top = flow.used();
                flow.add(&(self.continued)());
            }
            flow.add(row);
        }
        flow.frame(top);
    }
}

/// The text of each once: the army's own, and those of the rules' qualities and traits that its units have.
pub(super) fn special_rules(army: &Roster, rules: &RuleSet, flow: &mut Flow) {
    const LEADING: f32 = 13.0;
    let is_had = |id: &String| army.units().any(|(_, unit)| unit.quality == *id || unit.traits.contains(id));
    let grades =
        rules.qualities.iter().chain(&rules.traits).filter(|grade| !grade.text.is_empty() && is_had(&grade.id));
    let own = army.special_rules.iter().filter(|rule| !rule.text.is_empty()).map(|rule| (&rule.name, &rule.text));
    let all: Vec<_> = own.chain(grades.map(|grade| (&grade.name, &grade.text))).collect();
    if all.is_empty() {
        return;
    }
    flow.make_room(26.0 + 3.0 * LEADING);
    flow.draw(26.0, |strip, rect| {
        strip.text(point(0.0, 20.0), "Special rules", Typeface::Serif.style(15.0, INK.ink));
        strip.rule(0.0, rect.width, 25.0, 0.5, INK.rule);
    });
    let indent = (flow.width() * 0.22).max(80.0);
    for (name, text) in all {
        let styles = [bold().sized(10.0), body().sized(10.0)];
        let columns = [styles[0].wrap(name, indent - 8.0), styles[1].wrap(text, flow.width() - indent)];
        flow.skip(4.0);
        for index in 0..columns[0].len().max(columns[1].len()) {
            flow.draw(LEADING, |strip, _| {
                for ((lines, style), left) in columns.iter().zip(styles).zip([0.0, indent]) {
                    strip.text(point(left, 10.0), lines.get(index).cloned().unwrap_or_default(), style);
                }
            });
        }
    }
}
