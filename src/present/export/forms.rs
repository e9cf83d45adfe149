//! Pages that are filled in on a phone or a tablet, and give a few lines to send back. Each is one file, and loads nothing.

use super::Raster;
use super::html::{escaped, parts};
use crate::engine::army::Fate;
use crate::engine::battle::{Battle, BattleResult, Remains, UnitIx};
use crate::engine::board::Point;
use crate::engine::fault::Result;
use crate::engine::game::Role;
use crate::engine::picture::Picture;
use crate::engine::rules::Strength;
use crate::present::draw::{Drawing, Palette, battle_map::BattleLayout};
use crate::present::pages::{ArticlePart, Dispatch, FormAnswer, FormQuestion, rules_in_parts};
use crate::present::prompts::Letterhead;
use crate::present::prose::{aims, special_terms};

const STYLE: &str = include_str!("../../../assets/pages/page.css");
const LETTER_SCRIPT: &str = include_str!("../../../assets/pages/letter.js");
const DISPATCH_SCRIPT: &str = include_str!("../../../assets/pages/dispatch.js");
const BATTLE_SCRIPT: &str = include_str!("../../../assets/pages/battle.js");
/// In pixels. It keeps a page small enough for any e-mail.
const LONGEST_SIDE: f32 = 1300.0;

pub fn page_picture(drawing: &Drawing) -> Result<Picture> {
    Raster::of(drawing, LONGEST_SIDE / drawing.width.max(drawing.height))?.picture(None, &Drawing::default())
}

fn page(title: &str, subtitle: &str, body: &str, script: &str) -> String {
    let (title, subtitle) = (escaped(title), escaped(subtitle));
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title><style>{STYLE}</style></head>
<body><main>
<h1>{title}</h1><p class="under">{subtitle}</p>
<noscript><p class="card">This viewer runs no scripts. Open the file in a web browser, or type the lines yourself.</p></noscript>
{body}
</main>
<script>{LETTER_SCRIPT}{script}</script></body>
</html>
"#
    )
}

fn image(picture: &Picture, about: &str) -> String {
    format!(
        r#"<img alt="{about}" width="{}" height="{}" src="data:image/jpeg;base64,{}">"#,
        picture.width,
        picture.height,
        picture.base64()
    )
}

fn letter(title: &str, head: &Letterhead) -> String {
    let opening: String = head.opening.iter().map(|line| escaped(line) + "\n").collect();
    format!(
        r#"<section class="card"><h2>{title}</h2>
<textarea id="letter" readonly aria-label="{title}" data-opening="{opening}" data-closing="{closing}">{opening}{closing}</textarea>
<button type="button" id="copy" class="filled">Copy these lines</button></section>"#,
        closing = head.closing
    )
}

fn spot(at: Option<Point>) -> String {
    at.map(|at| format!(r#" data-x="{:.4}" data-y="{:.4}""#, at.x, at.y)).unwrap_or_default()
}

pub fn dispatch_page(dispatch: &Dispatch, map: Option<&Picture>) -> String {
    let options = |answers: &[FormAnswer]| -> String {
        answers
            .iter()
            .map(|one| {
                format!(r#"<option value="{}"{}>{}</option>"#, escaped(&one.line), spot(one.spot), escaped(&one.label))
            })
            .collect()
    };
    let question = |one: &FormQuestion| {
        let far = if one.far_answers.is_empty() {
            String::new()
        } else {
            format!(r#"<optgroup label="Standing orders">{}</optgroup>"#, options(&one.far_answers))
        };
        let title = escaped(&one.title);
        format!(
            r#"<label class="row"><span><b>{title}</b> <small>{}</small></span><select data-name="{title}"{}>{}{far}</select></label>"#,
            escaped(&one.note),
            spot(one.spot),
            options(&one.answers)
        )
    };
    let extra = |line: &String| {
        format!(r#"<label class="tick"><input type="checkbox" value="{0}"> {0}</label>"#, escaped(line))
    };
    let mut body = String::new();
    if let Some(map) = map {
        body += &format!(
            r#"<div id="frame"><div id="map">{}</div></div><p id="hint" class="under" aria-live="polite"></p>"#,
            image(map, "The map")
        );
    }
    let [title, text] = dispatch.due.each_ref().map(|words| escaped(words));
    let questions: String = dispatch.questions.iter().map(question).collect();
    let extras: String = dispatch.extras.iter().map(extra).collect();
    body += &format!(r#"<section class="card"><h2>{title}</h2><p>{text}</p>{questions}{extras}</section>"#);
    if dispatch.has_form() {
        body += &letter("Send this to the host", &dispatch.head);
    }
    body += &parts(&dispatch.report.pieces, &|_, _| String::new());
    page(&dispatch.report.title, &dispatch.report.subtitle, &body, DISPATCH_SCRIPT)
}

/// A unit's states, from whole to gone. Each has its words, and what it adds to its side's losses by the rules' own count.
fn unit_row(battle: &Battle, unit: UnitIx) -> String {
    let engagement = &battle.engagement;
    let own = engagement.unit(unit);
    let worn = (0..=own.strength.0).rev().map(|left| Remains::left(Strength(left)));
    let fallen = [Fate::Killed, Fate::Captured].map(Remains::fallen).into_iter().filter(|_| own.is_general());
    let possible =
        worn.chain(fallen).filter(|&remains| engagement.reported(&battle.rules, unit, remains) == Ok(remains));
    let state = |remains: Remains| {
        let mut all = engagement.untouched();
        all[unit.index()] = remains;
        let loss = engagement.toll(&battle.rules, &all, engagement.side_of(unit)).lost;
        let value = remains.fate.map_or(remains.strength.to_string(), |fate| fate.name().to_owned());
        let shown = if own.is_general() && remains.fate.is_none() && own.strength.is_none() { "well" } else { &value };
        format!(
            r#"<i hidden data-value="{value}" data-loss="{loss}" data-out="{}">{shown}</i>"#,
            !remains.is_present(own.is_general())
        )
    };
    let notes: Vec<String> =
        [own.description()].into_iter().chain(own.notes.iter().map(|(head, note)| format!("{head}: {note}"))).collect();
    format!(
        r#"<div class="unit" data-line="{}. {name}"><button type="button" class="hit"><span><b>{name}</b><small>{}</small></span>{}</button><button type="button" class="mend" aria-label="Give a point back to {name}">+</button></div>"#,
        unit.0 + 1,
        escaped(&notes.join(" · ")),
        possible.map(state).collect::<String>(),
        name = escaped(&own.name),
    )
}

pub fn battle_page(battle: &Battle, dateline: &str, head: &Letterhead) -> Result<String> {
    let (engagement, rules) = (&battle.engagement, &battle.rules);
    let roster = |role: Role| {
        let toll = engagement.toll(rules, &engagement.untouched(), role);
        let limit = if rules.is_stand_in { String::new() } else { format!(r#" data-limit="{}""#, toll.limit) };
        format!(
            r#"<section class="card side" style="border-top-color:{}"{limit} data-noun="{}"><h2>{}</h2><p class="toll" aria-live="polite"></p>{}</section>"#,
            engagement.forces[role].banner.colour,
            if toll.in_units { "units" } else { "points" },
            escaped(&engagement.forces[role].heading()),
            engagement.side(role).map(|unit| unit_row(battle, unit)).collect::<String>()
        )
    };
    let winner = |result: BattleResult| {
        let name = result.winner().map(|role| escaped(&engagement.forces[role].banner.name));
        let value = name.as_ref().map_or("nobody".to_owned(), |name| format!("{} ({name})", result.id()));
        format!(
            r#"<label class="tick"><input type="radio" name="winner" value="Winner: {value}"> {}</label>"#,
            name.map_or("A draw".to_owned(), |name| name + " won")
        )
    };
    let briefing = [engagement.terms.briefing.clone()].into_iter().chain(aims(battle)).chain(special_terms(battle));
    let briefing: Vec<ArticlePart> = briefing.filter(|text| !text.is_empty()).map(ArticlePart::Text).collect();
    let map = page_picture(&BattleLayout::new(engagement, rules, 0.0).ground(&Palette::LIGHT))?;
    let no_pictures = &|_, _: &str| String::new();
    let body = format!(
        r#"{}<details><summary>The field</summary>{}</details>
<p class="under">Tap a unit when it loses a point. The page remembers, even if it is closed.</p>
<div class="sides">{}</div>
<section class="card"><h2>Who won?</h2>{}</section>{}
<details><summary>The rules</summary>{}</details>"#,
        parts(&briefing, no_pictures),
        image(&map, "The battlefield, with the defender at the top"),
        Role::BOTH.map(roster).concat(),
        BattleResult::ALL.map(winner).concat(),
        letter("Send this to the host", head),
        parts(&rules_in_parts(rules), no_pictures),
    );
    Ok(page(&engagement.name, &format!("{dateline} {}", rules.full_name()), &body, BATTLE_SCRIPT))
}
