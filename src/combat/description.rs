//! A combat set up from two descriptions, such as `infantry,elite,sp=1,flanking`.

use super::{Combat, Fighter};
use crate::army::UnitEntry;
use crate::fault::{Fault, Result, refuse};
use crate::game::{Pair, Role};
use crate::rules::{Attack, RuleSet, Words};
use crate::text::{advice, slug};

const KEYS: [&str; 3] = ["sp=N", "mod=N", "range=N"];

pub fn described(rules: &RuleSet, attack: Attack, descriptions: Pair<&str>) -> Result<Combat> {
    let (attacker, range) = fighter(rules, descriptions.attacker, Role::Attacker)?;
    let (defender, _) = fighter(rules, descriptions.defender, Role::Defender)?;
    let kind = rules.unit_type(attacker.kind);
    match attack {
        Attack::Fire if rules.fire.is_none() => refuse!("{} has no separate fire. Use melee.", rules.name),
        Attack::Fire if !kind.can_fire() => refuse!("{} cannot fire in {}. Use melee.", kind.name, rules.name),
        Attack::Fire if range > kind.range => {
            refuse!("A range of {range} is too far: {} reaches {}.", kind.name.to_lowercase(), kind.range)
        }
        Attack::Melee if range > 1 => refuse!("Close combat is at range 1, not {range}. Leave the range out."),
        _ => Ok(Combat::new(rules, attack, Pair::new(attacker, defender))),
    }
}

/// The fighter, and the range that its description gives.
fn fighter(rules: &RuleSet, description: &str, role: Role) -> Result<(Fighter, u8)> {
    let mut parts = description.split(',').map(str::trim).filter(|part| !part.is_empty());
    let mut entry = UnitEntry { kind: parts.next().unwrap_or_default().to_owned(), ..UnitEntry::default() };
    let (mut situation, mut extra, mut range) = (Words::NONE, 0, 1);
    for part in parts {
        match part.split_once('=').map(|(key, value)| (slug(key), value.trim())) {
            Some((key, value)) if key == "sp" => entry.strength = Some(number(part, value)?),
            Some((key, value)) if key == "mod" => extra = number(part, value)?,
            Some((key, _)) if key == "range" && role == Role::Defender => refuse!("Put {part} on the attacker."),
            Some((key, value)) if key == "range" => range = number::<std::num::NonZeroU8>(part, value)?.get(),
            None if rules.find_quality(part).or(rules.find_trait(part)).is_some() => entry.traits.push(part.to_owned()),
            _ => situation |= situation_word(rules, part)?,
        }
    }
    let units = entry.enlist(rules, 0)?;
    let Some((unit, kind)) = units.first().filter(|unit| !unit.is_general()).zip(rules.find_type(&entry.kind)) else {
        refuse!("A general does not fight alone. Name a unit, and add the word general.");
    };
    let words = rules.type_words(kind) | unit.grades(rules) | situation;
    Ok((Fighter { kind, strength: unit.strength, words, extra, can_retreat: true }, range))
}

fn situation_word(rules: &RuleSet, word: &str) -> Result<Words> {
    let found = rules.situations.iter().find(|(_, situation)| situation.id == slug(word));
    found.map(|&(flag, _)| flag.into()).ok_or_else(|| {
        let grades = rules.qualities.iter().chain(&rules.traits).map(|grade| grade.id.as_str());
        let known = grades.chain(rules.situations.iter().map(|(_, situation)| situation.id.as_str())).chain(KEYS);
        Fault::new(format!("\"{word}\" is not a word in {}. {}", rules.name, advice(word, known)))
    })
}

fn number<T: std::str::FromStr>(part: &str, value: &str) -> Result<T> {
    value.parse().map_err(|_| Fault::new(format!("\"{part}\" needs a small whole number, such as 1 or 2.")))
}
