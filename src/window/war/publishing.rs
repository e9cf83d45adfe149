//! The choices for publishing a war, a turn or a battle.

use egui::Ui;

use crate::app::publish::{Edition, Pictures, Scope, TABLES};
use crate::app::session::Session;
use crate::engine::campaign::Entry;
use crate::present::prose::Day;
use crate::window::chooser::FilePurpose;
use crate::window::home::{Home, Preferences};
use crate::window::intent::{Intent, Intents};
use crate::window::theme::HEADING;
use crate::window::widgets::{self, bold, choice, eyebrow, menu_choice, muted, primary, serif, wide};

pub fn show(
    ui: &mut Ui,
    session: &Session,
    (days, battles): (&[Day], &[Entry]),
    scope: &mut Scope,
    preferences: &Preferences,
    home: &Home,
    intents: &mut Intents,
) {
    let turns: Vec<_> =
        days.iter().rev().map(|day| (Scope::Turn(day.turn), format!("{}. {}", day.turn, day.title))).collect();
    let battles = battles
        .iter()
        .rev()
        .filter_map(Entry::report)
        .map(|report| (Scope::Battle(report.number), report.engagement.name.clone()));
    let lists = [("A turn", turns), ("A battle", battles.collect())];
    let list = lists.iter().find(|(_, list)| list.iter().any(|(listed, _)| listed == scope));
    let mut kinds = vec![(Scope::War, "It all")];
    kinds.extend(lists.iter().filter_map(|(label, own)| {
        Some((if list.is_some_and(|list| list.0 == *label) { *scope } else { own.first()?.0 }, *label))
    }));
    *scope = if list.is_some() { *scope } else { Scope::War };
    widgets::scrolling_card(ui, None, "publish", |ui| {
        eyebrow(ui, "For others to read");
        ui.label(serif("Publish", HEADING));
        choice(ui, "Publish", scope, &kinds);
        if let Some((label, list)) = &list {
            menu_choice(ui, label, scope, list);
        }
        intents.when(primary(ui, "Copy for blog").clicked(), Intent::CopyForBlog(*scope));
        let mut pictures = preferences.blog_pictures;
        if choice(ui, "For the blog", &mut pictures, &[(Pictures::Few, "A few pictures"), (Pictures::All, "Every map")])
        {
            intents.push(Intent::Prefer(Preferences { blog_pictures: pictures, ..preferences.clone() }));
        }
        muted(
            ui,
            match pictures {
                Pictures::Few => {
                    "Text and tables to paste, with your photographs, the last map and the greatest battle."
                }
                Pictures::All => "Text and tables to paste, with your photographs and a map of each turn and battle.",
            },
        );
        let mut offer = |ui: &mut Ui, label, scope, edition, suffix: &str| {
            intents.when(
                wide(ui, label).clicked(),
                Intent::Choose(FilePurpose::Publish(scope, edition, session.title_of(scope) + suffix)),
            );
        };
        offer(ui, "Save as a web page", *scope, Edition::Html, "");
        offer(ui, "Save as a PDF book", *scope, Edition::Book(preferences.paper), "");
        offer(ui, "Save as Markdown", *scope, Edition::Markdown, "");
        ui.add_space(8.0);
        ui.label(bold("The whole record, as data"));
        offer(ui, "Save tables as CSV", Scope::War, Edition::Csv(TABLES[0]), " tables");
        offer(ui, "Save everything as JSON", Scope::War, Edition::Json, "");
        if home.takes_drops {
            ui.add_space(8.0);
            muted(ui, "Drop photographs on the window to add them to the turn, battle or unit that is open.");
        }
    });
}
