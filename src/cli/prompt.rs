//! `next` and `do`.

use serde_json::{Value, json};

use super::reply::{Reply, aligned, stepping};
use crate::app::session::Session;
use crate::engine::battle::UnitIx;
use crate::engine::campaign::PackCard;
use crate::engine::fault::{Result, refuse};
use crate::engine::game::Role;
use crate::engine::view::Fighting;
use crate::present::prompts::Offer;

pub(super) fn answer(mut session: Session, options: &[String]) -> Result<Reply> {
    // A card's name has spaces, which otherwise part one answer from the next.
    let whole = |typed: &String| PackCard::called(typed).map_or(typed.clone(), PackCard::id);
    let options: Vec<String> = options.iter().map(whole).collect();
    let ids: Vec<&str> = options.iter().flat_map(|typed| typed.split([' ', ','])).filter(|id| !id.is_empty()).collect();
    if ids.is_empty() {
        refuse!("Give an option's id or a die. `next` lists them.");
    }
    stepping(&mut session, |session| session.answer_typed(&ids))?;
    session.confirm()?;
    prompt(&session, false, false)
}

pub(super) fn prompt(session: &Session, all: bool, suggests: bool) -> Result<Reply> {
    let view = session.view();
    let prompt = view.prompt();
    let listed = |offers: &[Offer]| {
        aligned(&offers.iter().map(|offer| vec![offer.id.clone(), offer.label.clone()]).collect::<Vec<_>>())
    };
    let mut lines = vec![prompt.title.clone(), prompt.text.clone()];
    let mut json =
        json!({ "prompt": prompt.text, "title": prompt.title, "options": prompt.options, "also": prompt.also });
    lines.extend(listed(&prompt.options));
    if let Some(fighting) = view.fighting() {
        let state = &fighting.state;
        let (rows, units) = counters(fighting);
        let (facts, latest) = session.current_facts_and_latest()?;
        let announcements = fighting.announcements(&facts, latest);
        lines.splice(..0, announcements.iter().cloned());
        json["announcements"] = json!(announcements);
        lines.extend(fighting.standing_orders());
        let suggested: Vec<String> =
            fighting.suggestion().into_iter().map(|choice| fighting.choice_offer(choice).id).collect();
        lines.extend((!suggested.is_empty()).then(|| format!("Suggested: {}", suggested.join(" "))));
        lines.extend([format!("\nTurn {}", state.turn)].into_iter().chain(aligned(&rows)));
        (json["units"], json["suggestion"]) = (json!(units), json!(suggested));
    }
    if let Some(suggestion) = suggests.then(|| view.suggestion()).flatten() {
        lines.push(format!("Suggested: {}. {}", suggestion.offer.id, suggestion.reason));
        (json["suggestion"], json["reason"]) = (json!([suggestion.offer.id]), json!(suggestion.reason));
    }
    if all {
        lines.extend(["\nAlso".to_owned()].into_iter().chain(listed(&prompt.also)));
    } else if !prompt.also.is_empty() {
        lines.push("\n`next --all` lists what else may be done.".to_owned());
    }
    Ok(Reply::new(lines, json))
}

/// Every counter as a row and as JSON. The enemy's veiled ones come last, by place, with only what they show.
fn counters(fighting: &Fighting) -> (Vec<Vec<String>>, Vec<Value>) {
    let battle = &fighting.battle;
    let state = &fighting.state;
    let engagement = &fighting.battle.engagement;
    let mut all: Vec<_> = Role::BOTH.into_iter().flat_map(|side| battle.present(state, side)).collect();
    all.retain(|&unit| fighting.guise(unit).is_none() || state[unit].at.is_some());
    all.sort_by_cached_key(|&unit| fighting.guise(unit).map(|_| fighting.target_id(unit)));
    let counter = |unit: UnitIx| {
        let own = &state[unit];
        let side = &engagement.forces[engagement.side_of(unit)].banner.name;
        let area = own.at.map(|area| engagement.area_name(&battle.board, area));
        if let Some(guise) = fighting.guise(unit) {
            let row = vec![
                "?".to_owned(),
                side.clone(),
                guise.name().to_owned(),
                String::new(),
                area.clone().unwrap_or_default(),
            ];
            return (
                row,
                json!({ "number": null, "name": guise.name(), "side": side, "strength": null, "area": area, "engaged": [] }),
            );
        }
        let name = &engagement.unit(unit).name;
        let foes = state.foes(unit).map(|foe| foe.0 + 1).collect::<Vec<_>>();
        let facing = battle
            .on_field(state, unit)
            .filter(|_| battle.grid_has(|grid| grid.facing) && battle.troop(unit).is_soldier)
            .map(|_| own.facing.name());
        let conditions = fighting.conditions(unit);
        let strength = own.remains.strength;
        let notes = facing
            .map(|way| format!("facing {way}"))
            .into_iter()
            .chain(foes.iter().map(|foe| format!("engaged with {foe}")));
        let notes: Vec<String> = notes.chain(conditions.clone()).collect();
        let row = vec![
            (unit.0 + 1).to_string(),
            side.clone(),
            name.clone(),
            battle.rules.measure.of(strength),
            area.clone().unwrap_or_default(),
            notes.join(", "),
        ];
        let json = json!({
            "number": unit.0 + 1, "name": name, "side": side, "strength": strength, "area": area, "engaged": foes,
            "facing": facing, "conditions": conditions,
        });
        (row, json)
    };
    all.into_iter().map(counter).unzip()
}
