//! A combat or a test set up from descriptions, such as `infantry,elite,sp=1,flanking`.

use super::{Combat, Fighter, MoraleTest, range_words};
use crate::engine::army::{Figures, Unit, UnitEntry};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::game::Pair;
use crate::engine::rules::{Addend, Arm, Attack, Occasion, RuleSet, Strength, Words};
use crate::engine::text::{advice, slug};

/// What a description says besides the unit itself.
#[derive(Default)]
struct Extras {
    situation: Words,
    strength: Option<Strength>,
    started: Option<Strength>,
    extra: i8,
    need: Option<u8>,
    general: Option<u8>,
    range: Option<u8>,
    lost_by: u8,
    excess: Strength,
}

pub fn described(rules: &RuleSet, attack: Attack, descriptions: Pair<&str>) -> Result<Combat> {
    if rules.is_stand_in {
        refuse!("{} has no combat of its own. Fight it by your book, and enter the result.", rules.name);
    }
    let (attacker, extras) = fighter(rules, descriptions.attacker)?;
    let (defender, targets) = fighter(rules, descriptions.defender)?;
    let mut fighters = Pair::new(attacker, defender);
    let range = extras.range.unwrap_or(1);
    let kind = rules.unit_type(attacker.kind);
    let target = rules.unit_type(defender.kind);
    let is_shot = attack == Attack::Fire || rules.is_one_combat;
    let barred = kind.never_at.iter().find(|ground| defender.words.has_any(rules.vocabulary.flag(ground.id())));
    let has_missiles = attacker.range.is_some() || attacker.need.is_some() || has_own_need(rules, &attacker);
    match barred {
        _ if targets.range.is_some() => refuse!("Put the range on the attacker."),
        _ if target.off_board => refuse!("{} cannot be attacked.", target.name),
        Some(ground) => refuse!("{} cannot attack a unit in {}.", kind.name, ground.name()),
        None if is_shot && rules.fire.is_none() => refuse!("{} has no separate fire. Use melee.", rules.name),
        None if is_shot && !has_missiles => refuse!("{} cannot fire in {}. Use melee.", kind.name, rules.name),
        None if is_shot && range > attacker.reach() && attacker.need.is_none() => {
            refuse!("A range of {range} is too far: {} reaches {}.", kind.name.to_lowercase(), attacker.reach())
        }
        None if !is_shot && kind.never_charges && rules.melee.to_hit().is_some_and(|method| method.one_sided) => {
            refuse!("{} cannot attack in close combat in {}.", kind.name, rules.name)
        }
        None if !is_shot && range > 1 => refuse!("Close combat is at range 1, not {range}. Leave the range out."),
        None => {}
    }
    let senses = &rules.senses;
    let says_range = attacker.words.has_any(senses.long_range | senses.out_of_reach) && extras.range.is_none();
    let weather = rules.weather.iter().fold(Words::NONE, |all, one| all | rules.vocabulary.flag(&one.id));
    fighters.attacker.words |= range_words(rules, &fighters, range).when(!says_range) | defender.words & weather;
    Ok(Combat::new(rules, attack, fighters))
}

/// A weapon that is only ever thrown in a charge still has a number.
fn has_own_need(rules: &RuleSet, fighter: &Fighter) -> bool {
    let needs = rules.fire.iter().filter_map(|fire| fire.to_hit()).flat_map(|method| &method.needs);
    needs.into_iter().any(|(_, word, _)| fighter.words.has_any(*word))
}

pub fn described_test(rules: &RuleSet, description: &str) -> Result<MoraleTest> {
    let (fighter, extras) = fighter(rules, description)?;
    let occasion = if extras.lost_by > 0 { Occasion::LostMelee } else { Occasion::Battered };
    let mut test = MoraleTest::new(fighter, occasion);
    test.lost_by = extras.lost_by;
    test.excess = extras.excess;
    Ok(test)
}

fn fighter(rules: &RuleSet, description: &str) -> Result<(Fighter, Extras)> {
    let mut parts = description.split(',').map(str::trim).filter(|part| !part.is_empty());
    let mut entry = UnitEntry { kind: parts.next().unwrap_or_default().to_owned(), ..UnitEntry::default() };
    let mut extras = Extras::default();
    for part in parts {
        read_part(rules, part, &mut entry, &mut extras)?;
    }
    let units = entry.enlist(rules, 0)?;
    let fights = |(unit, kind): &(&Unit, _)| !unit.is_general() || rules.unit_type(*kind).fights;
    let Some((unit, kind)) = units.first().zip(rules.find_type(&entry.kind)).filter(fights) else {
        refuse!("A general does not fight alone. Name a unit, and add the word general.");
    };
    let strength = extras.strength.unwrap_or(unit.strength);
    if strength > Strength::MOST || strength.is_none() && !rules.has_stamina() {
        refuse!("A strength of {strength} is not possible. Use a number from 1 to {}.", Strength::MOST);
    }
    let started = extras.started.unwrap_or(unit.full.max(strength));
    if !(strength..=Strength::MOST).contains(&started) {
        refuse!("A unit of {strength} cannot have started with {started}. Use {strength} to {}.", Strength::MOST);
    }
    let usual_general = rules.nearest_type("", Arm::General).map(|kind| Unit::plain(kind, rules));
    let general = extras
        .general
        .or(usual_general.map(|one| Fighter::rating(one.stat(crate::engine::rules::Stat::Combat, rules), one.strength)))
        .unwrap_or(0);
    let plain = Fighter::of(unit, kind, rules);
    let words = plain.words | extras.situation;
    let fighter = Fighter { words, started, general, extra: extras.extra, need: extras.need, ..plain };
    Ok((fighter.at_strength(strength, rules), extras))
}

/// The keys of a situation that these rules make use of.
fn keys(rules: &RuleSet) -> Vec<&'static str> {
    let morale = rules.morale.as_ref();
    let to_hit = rules.melee.to_hit();
    let has_ratings = rules.melee.opposed().is_some_and(|method| method.adds == Addend::Strength)
        || to_hit.is_some_and(|method| method.general_rerolls);
    let optional = [
        ("need", to_hit.is_some_and(|method| method.or_under)),
        ("general", has_ratings),
        ("started", morale.is_some_and(|rule| rule.head_count.is_some())),
        ("lost-by", morale.is_some_and(|rule| !rule.lost_by.is_empty())),
        ("excess", morale.is_some_and(|rule| rule.less_excess)),
    ];
    ["sp", "mod", "range"].into_iter().chain(optional.into_iter().filter(|key| key.1).map(|key| key.0)).collect()
}

fn read_part(rules: &RuleSet, part: &str, entry: &mut UnitEntry, extras: &mut Extras) -> Result<()> {
    let Some((key, value)) = part.split_once('=').map(|(key, value)| (slug(key), value.trim())) else {
        return read_word(rules, part, entry, extras);
    };
    let small = |least: u8| match value.parse::<u8>() {
        Ok(number) if (least..=80).contains(&number) => Ok(number),
        _ => refuse!("\"{part}\" needs a whole number from {least} to 80."),
    };
    match keys(rules).into_iter().find(|known| *known == key) {
        Some("sp") => extras.strength = Some(Strength(small(0)?.into())),
        Some("mod") => {
            let fault = |_| Fault::new(format!("\"{part}\" needs a small whole number, such as 1 or -2."));
            extras.extra = value.parse().map_err(fault)?;
        }
        Some("range") => extras.range = Some(small(1)?),
        Some("need") => extras.need = Some(small(0)?),
        Some("general") => {
            (extras.general, extras.situation) = (Some(small(0)?), extras.situation | rules.senses.general)
        }
        Some("started") => extras.started = Some(Strength(small(1)?.into())),
        Some("lost-by") => extras.lost_by = small(1)?,
        Some(_) => extras.excess = Strength(small(0)?.into()),
        None if Figures::ids(rules).contains(&key.as_str()) => entry.figures.0.push((key, value.to_owned())),
        None => return Err(unknown(rules, part)),
    }
    Ok(())
}

fn read_word(rules: &RuleSet, word: &str, entry: &mut UnitEntry, extras: &mut Extras) -> Result<()> {
    let id = slug(word);
    let situation = rules.situations.iter().find(|(_, one)| one.id == id || one.also.contains(&id));
    let arm = |name: &str| rules.find_type(name).map(|kind| rules.unit_type(kind).arm);
    let joined = format!("{id}-{}", entry.kind);
    match situation {
        Some(&(flag, _)) => extras.situation |= flag.into(),
        None if rules.find_quality(word).or(rules.find_trait(word)).is_some() => entry.traits.push(word.to_owned()),
        // A word may narrow the type, as in "machine-gun,gatling" or "cavalry,light".
        None if arm(&joined).is_some() => entry.kind = joined,
        None if rules.types.iter().any(|kind| kind.id == id) && arm(word) == arm(&entry.kind) => entry.kind = id,
        None => return Err(unknown(rules, word)),
    }
    Ok(())
}

fn unknown(rules: &RuleSet, word: &str) -> Fault {
    let grades = rules.qualities.iter().chain(&rules.traits).map(|grade| grade.id.clone());
    let figures = Figures::ids(rules).into_iter().filter(|id| *id != "range");
    let keys = keys(rules).into_iter().chain(figures).map(|key| format!("{key}=N"));
    let known: Vec<String> = grades.chain(rules.situations.iter().map(|(_, one)| one.id.clone())).chain(keys).collect();
    Fault::new(format!(
        "\"{word}\" is not a word in {}. {}",
        rules.name,
        advice(word, known.iter().map(String::as_str))
    ))
}
