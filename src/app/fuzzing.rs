//! Our own readers, given any bytes. They may refuse, but must not panic or hang, and what they accept must work.
//! `fuzz/` runs these under libFuzzer, and the tests run them on seeded mutations.

use std::sync::{Arc, LazyLock};

use crate::engine::army::{Army, describe_line, parse_line};
use crate::engine::battle::{Battle, Scenario, Venue};
use crate::engine::board::Ground;
use crate::engine::campaign::{Amount, Condition};
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::engine::game::{Pair, Unrecorded};
use crate::engine::opponent::{Commander, Luck, Watch, fight_out};
use crate::engine::rules::Attack;
use crate::engine::view::View;
use crate::storage::files::{self, Corrections, Rules, Source, Template};

static RULES: LazyLock<Vec<Rules>> = LazyLock::new(|| {
    ["portable-3x3", "powder-grid", "die-is-cast", "own-rules"].iter().filter_map(|id| Rules::find(id).ok()).collect()
});

/// Every reading is tried. The input counts as accepted if any of them succeeds.
fn any_of(readings: Vec<Result<()>>) -> Result<()> {
    readings.into_iter().reduce(Result::or).unwrap_or(Ok(()))
}

pub fn army_table(bytes: &[u8]) -> Result<()> {
    let source = Source::of_bytes("table", bytes)?.sealed();
    let read = |rules: &Rules| {
        let army = files::army(&source, Some(rules), &Corrections::default())?.army;
        _ = files::army_table(&army, rules);
        Ok(())
    };
    any_of(RULES.iter().map(read).collect())
}

/// As a file, which may be a roster too, and as typed into a field. Only the second can refuse much.
pub fn written_list(bytes: &[u8]) -> Result<()> {
    let source = Source::of_bytes("list", bytes)?.sealed();
    let mut readings = Vec::new();
    for rules in RULES.iter() {
        _ = files::army(&source, Some(rules), &Corrections::default());
        let typed = parse_line(&source.text, &rules.set).map(drop);
        readings.extend((!rules.set.takes_any_type).then_some(typed));
    }
    any_of(readings)
}

pub fn unit_description(bytes: &[u8]) -> Result<()> {
    let line = String::from_utf8_lossy(bytes);
    let (one, two) = line.split_once('|').unwrap_or((&line, &line));
    let mut readings = Vec::new();
    for rules in RULES.iter().map(|rules| &rules.set) {
        readings.push(parse_line(one, rules).map(|units| _ = describe_line(&Army::of("", units), rules)));
        readings.push(crate::engine::combat::described(rules, Attack::Melee, Pair::new(one, two)).map(drop));
    }
    any_of(readings)
}

pub fn rule_file(bytes: &[u8]) -> Result<()> {
    let rules = Rules::read(Source::of_bytes("rules", bytes)?.sealed())?.set;
    let line: Vec<&str> = rules.types.iter().take(3).map(|kind| kind.id.as_str()).collect();
    let army = Army::of("Army", parse_line(&line.join(", "), &rules)?);
    let engagement =
        Scenario::between(Pair::new(army.clone(), army), rules.board()).engagement(Ground::open(rules.board()));
    let battle = Battle::new(rules, Arc::new(engagement), Venue::Board)?;
    let mut state = battle.start(&mut Unrecorded);
    let commanders = Pair::new(Commander::Quick, Commander::Random);
    fight_out(&battle, &mut state, commanders, &mut Luck::new(Seed(0), 0), &Watch::default(), &mut Unrecorded);
    Ok(())
}

pub fn campaign_file(bytes: &[u8]) -> Result<()> {
    View::unplayed(Template::read(Source::of_bytes("campaign", bytes)?.sealed())?, None, Seed(0))?.prompt();
    Ok(())
}

/// What is read must be written back to the same thing, and must add up without overflowing.
pub fn amount_or_condition(bytes: &[u8]) -> Result<()> {
    let text = String::from_utf8_lossy(bytes);
    let amount = Amount::parse(&text).map(|amount| {
        assert_eq!(Amount::parse(&amount.to_string()).as_ref(), Ok(&amount));
        amount.total(&mut [].iter(), |_| i32::MIN);
    });
    let condition = Condition::parse(&text).map(|condition| _ = Condition::parse(&condition.to_string()));
    any_of(vec![amount, condition])
}
