//! Which lines of a list are its title and its headings, going by how they look and what stands under them.

use super::amount::{Quantity, is_points_word};
use super::line::ListLine;
use super::phrase::Phrase;
use super::statement::Statement;
use crate::engine::army::Lexicon;
use crate::engine::army::vocabulary::{FormationRank, keys};

/// A heading that names no size of formation is as small as any.
pub const UNRANKED: FormationRank = 3;
const LONGEST_TITLE: usize = 80;

/// The one uncounted phrase that is all of a line.
fn lone_phrase(statement: &Statement) -> Option<&Phrase> {
    match statement {
        Statement::Units(units) if units.len() == 1 && units[0].count.is_none() && units[0].name.is_none() => {
            units.first()
        }
        _ => None,
    }
}

fn is_counted(statement: Option<&Statement>) -> bool {
    matches!(statement, Some(Statement::Units(units)) if units.iter().any(|unit| unit.count.is_some()))
}

fn is_equipment(statement: Option<&Statement>, lexicon: &Lexicon) -> bool {
    match statement {
        Some(Statement::Detail { .. }) => true,
        Some(Statement::Units(units)) => {
            let is_gear = |unit: &&Phrase| {
                unit.is_detail(lexicon) || unit.is_equipment() && (unit.count.is_none() || !unit.troops.is_known())
            };
            2 * units.iter().filter(is_gear).count() >= units.len()
        }
        _ => false,
    }
}

fn is_priced(statement: Option<&Statement>) -> bool {
    matches!(statement, Some(Statement::Units(units)) if units.iter().any(|unit| unit.amount(Quantity::Points).is_some()))
}

/// The first line that is no remark, if it names an army or stands apart from what follows.
pub fn find_title(lines: &[ListLine], statements: &mut [Statement], lexicon: &Lexicon) {
    let is_aside = |statement: &Statement| matches!(statement, Statement::Remark { units, .. } if units.is_empty());
    let Some(index) = statements.iter().position(|statement| !is_aside(statement)) else { return };
    let (line, Some(next)) = (&lines[index], lines.get(index + 1)) else { return };
    let following = statements.get(index + 1);
    let words = keys(&line.text);
    let says = |any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
    let names_army = says(&["army", "list", "roster", "oob", "orbat", "forces", "host", "retinue"])
        || says(&["order"]) && says(&["battle"]);
    let is_title = match &statements[index] {
        Statement::Heading { units, .. } => names_army && units.is_empty(),
        Statement::Units(units) => {
            let first = &units[..units.len().min(1)];
            let is_year = |count: usize| count >= 100;
            let is_plain =
                units.len() <= 3 && units.iter().all(|unit| unit.count.is_none_or(is_year) && !unit.troops.is_exact);
            let has_troops = first.iter().any(|unit| unit.troops.is_known());
            let is_sized =
                first.iter().flat_map(|unit| &unit.amounts).any(|amount| amount.quantity != Quantity::Points);
            let is_over_heading = matches!(following, Some(Statement::Heading { .. }));
            let is_only_gap = next.follows_gap
                && lines.get(index + 2).is_some_and(|third| !third.follows_gap)
                && !is_equipment(statements.get(index + 2), lexicon);
            let stands_apart = line.is_emphasised && !lines[index + 1..].iter().any(|other| other.is_emphasised)
                || is_only_gap
                || is_over_heading
                || is_counted(following)
                    && next.depth == line.depth
                    && !lines[index + 2..].iter().any(|later| later.follows_gap);
            let is_general = first.iter().any(|unit| unit.troops.is_general() && unit.troops.formation.is_none());
            let names_army = names_army || words.get(1).is_some_and(|word| is_points_word(word)) && !is_sized;
            let is_set_off = line.is_emphasised && (next.follows_gap || is_over_heading);
            is_plain
                && !line.has_bullet
                && !is_general
                && (names_army
                    || !is_sized && (stands_apart && !has_troops || is_set_off) && !is_equipment(following, lexicon))
        }
        _ => false,
    };
    if ["unit", "units", "type", "name", "troops"].contains(&words.join("-").as_str()) && !line.text.ends_with(':') {
        statements[index] = Statement::Remark { units: Vec::new(), tells_of_troops: false };
    } else if is_title && line.text.chars().count() <= LONGEST_TITLE {
        statements[index] = Statement::Title(line.text.trim_end_matches(':').to_owned());
    }
}

fn is_shouted(line: &ListLine) -> bool {
    line.text.chars().filter(|letter| letter.is_uppercase()).count() > 3 && !line.text.chars().any(char::is_lowercase)
}

/// A line is a heading by its look too, and one that has no units under it is a unit after all.
pub fn find_headings(lines: &[ListLine], statements: &mut [Statement], lexicon: &Lexicon) {
    let is_all_shouted = lines.iter().filter(|line| is_shouted(line)).count() * 2 > lines.len();
    // The rank of the largest heading between here and the next unit, if a unit follows at all.
    let mut before_unit: Option<FormationRank> = None;
    for (index, line) in lines.iter().enumerate().rev() {
        let next = lines.get(index + 1);
        let following = statements.get(index + 1);
        let is_over_deeper = next.is_some_and(|next| next.depth > line.depth);
        if let Some(phrase) = lone_phrase(&statements[index]).filter(|phrase| !phrase.is_detail(lexicon)) {
            let is_sized =
                phrase.amounts.iter().any(|amount| amount.quantity != Quantity::Points || !is_priced(following));
            let opens_block = line.follows_gap && next.is_some_and(|next| !next.follows_gap) && is_counted(following);
            let is_marked = line.is_emphasised || is_shouted(line) && !is_all_shouted;
            // A roster builder's "HQ" or "Troops" has no price, and those under it have.
            let is_category = line.follows_gap
                && next.is_some_and(|next| !next.follows_gap)
                && phrase.amounts.is_empty()
                && is_priced(following)
                && !phrase.words.contains(' ');
            let is_marked = is_marked || is_category;
            let looks_it = is_marked || is_over_deeper || opens_block && !phrase.troops.is_known();
            let is_general = phrase.troops.is_general()
                && !(phrase.troops.is_exact && phrase.words.to_lowercase().ends_with('s')
                    || (line.is_emphasised || is_category && !is_counted(following)) && phrase.troops.is_exact);
            if looks_it && !is_sized && !is_general && !is_equipment(following, lexicon) && before_unit.is_some() {
                statements[index] = Statement::heading(phrase.clone(), Vec::new(), lexicon);
            }
        }
        let following = statements.get(index + 1);
        match &statements[index] {
            Statement::Heading { phrase, units, .. } if units.is_empty() => {
                let rank = phrase.troops.formation.unwrap_or(UNRANKED);
                let is_marked = line.is_emphasised || line.text.ends_with(':');
                let is_one_of_list =
                    line.has_bullet && next.is_some_and(|next| next.has_bullet && next.depth <= line.depth);
                let is_sized = phrase.amount(Quantity::Strength).is_some_and(|amount| amount.number <= 12.0)
                    && !is_counted(following);
                let has_units = is_over_deeper && !is_equipment(following, lexicon)
                    || before_unit.is_some_and(|between| between > rank) && (is_marked || !is_one_of_list && !is_sized);
                let could_be_unit = phrase.troops.is_known() && phrase.troops.formation != Some(0)
                    || lexicon.rules.takes_any_type && (lines.len() == 1 || !phrase.amounts.is_empty());
                if !has_units && could_be_unit && !is_marked
                    || is_equipment(following, lexicon) && phrase.troops.formation.is_none()
                {
                    statements[index] = Statement::Units(vec![(**phrase).clone()]);
                } else {
                    before_unit =
                        before_unit.map(|between| between.min(rank)).or(is_over_deeper.then_some(rank)).or(Some(rank));
                }
            }
            Statement::Heading { phrase, .. } => before_unit = Some(phrase.troops.formation.unwrap_or(UNRANKED)),
            Statement::Units(_) => before_unit = Some(FormationRank::MAX),
            _ => {}
        }
    }
}
