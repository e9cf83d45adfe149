//! Writes a day from its outline, with the player's own words wherever he has given them.

use std::collections::HashMap;

use super::battles::BattleStory;
use super::bouts::Course;
use super::day::{BattleFigures, Day, DiarySentence, Paragraph};
use super::outline::{Gist, Item, outline, role_in};
use super::phrases::Blanks;
use super::setting::Telling;
use super::teller::DiaryTeller;
use super::threads::threads;
use super::titles::weight;
use crate::engine::campaign::{BattleNumber, Entry, Event, Report};
use crate::engine::game::Pair;
use crate::engine::text::capitalised;

/// A day's headline tells no more battles than this.
const MOST_IN_A_HEADLINE: usize = 3;

/// Sentences of one kind share a paragraph.
#[derive(Clone, Copy, PartialEq)]
enum ParagraphKind {
    Doings,
    Battle(BattleNumber),
    Umpire,
    Alone,
}

fn kind(item: &Item) -> ParagraphKind {
    use Event::*;
    match (item.battle, item.first()) {
        (Some(report), _) => ParagraphKind::Battle(report.number),
        (_, Opened { .. } | Ended { .. } | Game(_) | Club { .. }) => ParagraphKind::Alone,
        (_, Decreed { .. } | Corrected { .. } | StruckOut { .. }) => ParagraphKind::Umpire,
        _ => ParagraphKind::Doings,
    }
}

impl<'a> DiaryTeller<'a> {
    /// The story needs the course of each of the day's battles.
    pub(super) fn day(&mut self, entries: &'a [Entry], courses: &HashMap<BattleNumber, Course>) -> Day {
        self.begin_day(entries);
        let setting = self.setting;
        let threads = threads(entries, self.map(), setting.rewrites);
        let items = outline(&threads, setting, self.telling, &mut self.memory);
        let originals = self.originals(&items, courses);
        let mut day = Day {
            turn: entries[0].turn,
            date: self.date,
            paragraphs: Vec::new(),
            title: String::new(),
            headline: String::new(),
        };
        let mut last_kind = None;
        let mut lines: Vec<(&Event, String)> = Vec::new();
        for (item, original) in items.iter().zip(originals) {
            let id = item.threads[0].id();
            let rewrite = setting.rewrites.get(&id).map(|rewrite| rewrite.text.clone());
            if original.is_empty() && rewrite.as_ref().is_none_or(String::is_empty) {
                continue;
            }
            let chief = item.events().max_by_key(|event| weight(event)).unwrap_or(item.first());
            let line = match (&rewrite, chief) {
                (None, Event::Battle(report)) => self.battle_in_a_line(report),
                _ => rewrite.clone().unwrap_or(original.clone()),
            };
            lines.extend((!line.is_empty()).then_some((chief, line)));
            if last_kind.replace(kind(item)) != Some(kind(item)) || kind(item) == ParagraphKind::Alone {
                day.paragraphs.push(Paragraph {
                    sentences: Vec::new(),
                    battle: item.battle.map(|report| (report.number, report.engagement.name.clone())),
                    figures: item.battle.map(|report| self.figures(report, &items)),
                });
            }
            let threads = item.threads.iter().map(|thread| (thread.id(), thread.0.len() as u32)).collect();
            let sentence = DiarySentence { id, threads, text: rewrite.unwrap_or(original.clone()), original };
            if let Some(paragraph) = day.paragraphs.last_mut() {
                paragraph.sentences.push(sentence);
            }
        }
        if let Some((chief, line)) = lines.iter().max_by_key(|(event, _)| weight(event)) {
            let battles = lines.iter().filter(|(event, _)| matches!(event, Event::Battle(_)));
            let battles: Vec<&str> = battles.take(MOST_IN_A_HEADLINE).map(|(_, line)| line.as_str()).collect();
            day.title = self.title(chief);
            day.headline = if matches!(chief, Event::Battle(_)) { battles.join(" ") } else { line.clone() };
        }
        day
    }

    /// The diary's own words for each item. They are empty for what is untold.
    fn originals(&mut self, items: &[Item], courses: &HashMap<BattleNumber, Course>) -> Vec<String> {
        let mut originals = Vec::new();
        let mut last_kind = None;
        // The words that have opened the battle in hand.
        let mut opening: Option<String> = None;
        for item in items {
            if item.gist != Gist::Untold && last_kind.replace(kind(item)) != Some(kind(item)) {
                self.forget_owner();
                opening = None;
            }
            let story = item.battle.and_then(|report| Some((report, courses.get(&report.number)?)));
            let text = match (story, item.first()) {
                (Some((report, course)), _) if item.gist == Gist::Approach && opening.is_none() => {
                    let mut attacks = item.events().filter(|event| matches!(event, Event::Attacked { .. }));
                    let only_march = attacks.next().filter(|_| attacks.next().is_none());
                    opening.insert(BattleStory::new(self, report, course).opening(only_march)).clone()
                }
                (Some((report, course)), Event::Battle(_)) => {
                    self.forget_owner();
                    let mut story = BattleStory::new(self, report, course);
                    match &opening {
                        Some(opening) => story.after_opening(opening),
                        None => {
                            let opening = story.opening(None);
                            format!("{opening} {}", story.after_opening(&opening))
                        }
                    }
                }
                (None, Event::Battle(report)) => {
                    self.forget_owner();
                    self.battle_in_brief(report)
                }
                _ => self.tell(item),
            };
            originals.push(capitalised(&text));
        }
        let is_rewritten = |item: &Item| self.setting.rewrites.contains_key(&item.threads[0].id());
        let is_blank = originals.iter().all(String::is_empty) && !items.iter().skip(1).any(is_rewritten);
        if is_blank && self.telling == Telling::Story && !originals.is_empty() {
            let view = self.setting.view;
            let is_unfinished = self.today[0].turn == view.turn && !view.is_over();
            originals[0] = self.say(if is_unfinished { "lull-so-far" } else { "lull" }, &Blanks::default());
        }
        originals
    }

    fn figures(&self, report: &Report, items: &[Item]) -> BattleFigures {
        let mut figures =
            BattleFigures::of(report, Pair::each(|role| self.in_full(&report.engagement.forces[role].title)));
        let own = items.iter().filter(|item| item.battle.is_some_and(|own| own.number == report.number));
        for event in own.flat_map(Item::events) {
            if let Event::Surrendered { formation, strength, .. } = event
                && let Some(role) = role_in(report, formation)
            {
                figures.surrendered[role].push(*strength);
            }
        }
        figures
    }
}
