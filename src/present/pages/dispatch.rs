//! One side's private report, with the form for its orders. It is made from that side's view alone.

use super::{ASPECT, Article, ArticlePart, Table};
use crate::engine::board::Point;
use crate::engine::campaign::{Due, FormationId, Holder, Knowledge, Order, PlaceId, SideId};
use crate::engine::play::Answer;
use crate::engine::text::{capitalised, joined};
use crate::engine::view::View;
use crate::present::draw::{Drawing, Palette};
use crate::present::prompts::{Letterhead, Offer};
use crate::present::prose::Day;

/// A line that a player may send.
pub struct FormAnswer {
    pub label: String,
    pub line: String,
    /// Where it is on the map, as shares of the width and the height.
    pub spot: Option<Point>,
}

pub struct FormQuestion {
    pub title: String,
    pub note: String,
    pub spot: Option<Point>,
    /// The first is what happens if nothing is chosen.
    pub answers: Vec<FormAnswer>,
    /// Standing orders, which would crowd the paper.
    pub far_answers: Vec<FormAnswer>,
}

pub struct Dispatch {
    /// With no pictures yet.
    pub report: Article,
    pub map: Option<Drawing>,
    pub head: Letterhead,
    /// Its title and its text.
    pub due: [String; 2],
    pub questions: Vec<FormQuestion>,
    /// Any number of these may be ordered besides.
    pub extras: Vec<String>,
}

fn order_of(offer: &Offer) -> Option<Order> {
    if let Answer::Order(order) = offer.answer { Some(order) } else { None }
}

impl Dispatch {
    /// `war` is its name with its mark.
    pub fn of(view: &View, side: SideId, war: &str, news: &[Day]) -> Self {
        let layout = view.scene().layout(ASPECT);
        let share =
            |at: Point| layout.as_ref().map(|layout| Point { x: at.x / layout.size().x, y: at.y / layout.size().y });
        let place_spot = |place: PlaceId| share(layout.as_ref()?.site_of(place)?.centre());
        let counters = layout.as_ref().map(|layout| layout.counters()).unwrap_or_default();
        let prompt = view.prompt();
        let is_own = |offer: &&Offer| order_of(offer).is_some_and(|order| view.giver_of(order) == Some(side));
        let offers: Vec<&Offer> = prompt.options.iter().chain(&prompt.also).filter(is_own).collect();
        let as_it_is = |offer: &Offer| FormAnswer { label: offer.label.clone(), line: offer.label.clone(), spot: None };
        let none = |label: &str| FormAnswer { label: label.to_owned(), line: String::new(), spot: None };
        let among = |is_wanted: &dyn Fn(Order) -> bool| -> Vec<FormAnswer> {
            offers.iter().filter(|offer| order_of(offer).is_some_and(is_wanted)).map(|offer| as_it_is(offer)).collect()
        };
        let choice = |title: &str, first: &str, answers: Vec<FormAnswer>| {
            let answers: Vec<FormAnswer> = [none(first)].into_iter().chain(answers).collect();
            (answers.len() > 1).then(|| FormQuestion {
                title: title.to_owned(),
                note: String::new(),
                spot: None,
                answers,
                far_answers: Vec::new(),
            })
        };

        let mut questions = Vec::new();
        match (view.due(), view.design().map()) {
            (Due::March { side: asked, .. }, Some(map)) if asked == side => {
                questions.extend(choice(
                    "Scouts",
                    "Keep them in",
                    among(&|order| matches!(order, Order::Scout { .. })),
                ));
                questions.extend(choice("Dummies", "No change", among(&|order| matches!(order, Order::Dummy { .. }))));
                let own = |id: FormationId| {
                    let name = &view[id].name;
                    let answer = |words: String, spot| FormAnswer {
                        line: format!("{name}: {words}"),
                        label: capitalised(&words),
                        spot,
                    };
                    // A place that its own side is leaving may be marched to.
                    let reach = view.situation().reach(id).0.into_iter().map(|leg| leg.to);
                    let is_open = |&to: &PlaceId| {
                        matches!(
                            view.situation().objections(Order::March { formation: id, to }),
                            Ok(()) | Err(crate::engine::campaign::Refusal::Occupied { .. })
                        )
                    };
                    let march = |to| {
                        answer(
                            format!(
                                "{} {}",
                                if view.is_attack(id, to) { "attack" } else { "march to" },
                                map.place(to).name
                            ),
                            place_spot(to),
                        )
                    };
                    let staying =
                        view.marches.goal_of(id).map(|goal| none(&format!("Keep on for {}", map.place(goal).name)));
                    let mut answers: Vec<FormAnswer> =
                        staying.into_iter().chain([answer("hold".to_owned(), None)]).collect();
                    answers.extend(reach.filter(is_open).map(march));
                    answers.extend(among(
                        &|order| matches!(order, Order::Depot(own) | Order::Merge { formation: own, .. } if own == id),
                    ));
                    let far = map.places().filter(|&(to, place)| {
                        place.rank.is_some() && Some(to) != view[id].place() && view[id].can_fight()
                    });
                    FormQuestion {
                        title: name.to_string(),
                        note: view.whereabouts(&view[id]),
                        spot: counters
                            .iter()
                            .find(|counter| counter.0 == id)
                            .and_then(|counter| share(counter.1.centre())),
                        answers,
                        far_answers: far.map(|(_, place)| answer(format!("head for {}", place.name), None)).collect(),
                    }
                };
                questions.extend(view.movers(side).map(|(id, ..)| own(id)));
            }
            _ => questions.extend(choice(
                &prompt.title,
                "Choose one",
                among(&|order| !order.is_use() && !matches!(order, Order::Unseal(_))),
            )),
        }
        let extras = among(&|order| order.is_use() || matches!(order, Order::Assault { .. } | Order::Force(_)));
        Self {
            report: report(view, side, news),
            map: layout.as_ref().map(|layout| layout.whole(&Palette::LIGHT)),
            head: Letterhead::of_orders(&view[side].name, war, view.turn),
            due: [prompt.title.clone(), prompt.text.clone()],
            questions,
            extras: extras.into_iter().map(|answer| answer.line).collect(),
        }
    }

    pub fn has_form(&self) -> bool {
        !self.questions.is_empty() || !self.extras.is_empty()
    }

    /// The form for paper, with a column to write in.
    pub fn form(&self) -> Vec<ArticlePart> {
        let [title, text] = self.due.clone();
        let mut parts = vec![
            ArticlePart::Chapter { above: "To decide".to_owned(), title, is_listed: false },
            ArticlePart::Text(text),
        ];
        let row = |question: &FormQuestion| {
            let labels: Vec<&str> = question.answers.iter().map(|answer| &*answer.label).collect();
            vec![format!("{} {}", question.title, question.note), format!("{}.", labels.join("; ")), "_".repeat(26)]
        };
        let extras = self.extras.iter().map(|extra| vec!["Also".to_owned(), extra.clone(), "Yes / No".to_owned()]);
        if self.has_form() {
            parts.push(ArticlePart::Table(Table::new(
                &["Who", "May", "Your order"],
                self.questions.iter().map(row).chain(extras),
            )));
            parts.push(ArticlePart::Text(
                "Hand this back, or send these lines with one for each order between them:".to_owned(),
            ));
            let example = self
                .questions
                .iter()
                .rev()
                .find_map(|question| question.answers.iter().find(|answer| !answer.line.is_empty()));
            let lines = self
                .head
                .opening
                .iter()
                .map(String::as_str)
                .chain(example.map(|answer| &*answer.line))
                .chain([self.head.closing]);
            parts.push(ArticlePart::Note(lines.collect::<Vec<_>>().join("\n")));
        }
        parts
    }
}

fn report(view: &View, side: SideId, news: &[Day]) -> Article {
    let mut pieces = Vec::new();
    let mut section = |title: &str, parts: Vec<ArticlePart>| {
        let is_empty = parts.iter().all(|part| matches!(part, ArticlePart::Table(table) if table.rows.is_empty()));
        pieces.extend([ArticlePart::Heading(title.to_owned())].into_iter().chain(parts).filter(|_| !is_empty));
    };
    let told = |day: &Day| {
        let date = |index: usize| if index == 0 { format!("{}. ", view.briefly(day.date)) } else { String::new() };
        day.paragraphs
            .iter()
            .enumerate()
            .map(|(index, paragraph)| ArticlePart::Text(date(index) + &paragraph.text()))
            .collect::<Vec<_>>()
    };
    section("News", news.iter().flat_map(told).collect());

    let cards: Vec<String> = view.hand_of(side).into_iter().flatten().map(|card| format!("“{}”", card.name)).collect();
    let hand = if cards.is_empty() { String::new() } else { format!("You hold {}", joined(&cards, "and")) };
    let means = [view.resources(side), view.tally_line(Holder::Side(side)), view.tally_line(Holder::War), hand];
    let means: Vec<String> = means.into_iter().filter(|part| !part.is_empty()).collect();
    let is_friend = |other| view.relations.are_friends(side, other);
    let friends = view.formations().filter(|(_, one)| is_friend(one.side) && (one.is_active() || one.has_troops()));
    let friend = |(id, one): (FormationId, &crate::engine::campaign::Formation)| {
        let units = one.units().map(|unit| {
            if unit.is_general() { unit.name.clone() } else { format!("{} {}/{}", unit.name, unit.strength, unit.full) }
        });
        let name = if one.side == side { one.name.to_string() } else { capitalised(&view.named(id).name) };
        vec![name, view.whereabouts(one), units.collect::<Vec<_>>().join(", ")]
    };
    let forces = Table::new(&["Formation", "Where", "Units"], friends.map(friend));
    section("Your forces", vec![ArticlePart::Text(means.join(" · ")), ArticlePart::Table(forces)]);

    let present = view.formations().filter(|(_, one)| !is_friend(one.side) && one.is_active());
    let present = present.map(|(id, one)| {
        let size = if let Knowledge::Roughly(size) = one.known {
            size.words().to_owned()
        } else {
            format!("{} SP", one.strength())
        };
        vec![capitalised(&view.named(id).name), view.posting(one), size, "now".to_owned()]
    });
    let past =
        view.fog.sightings.iter().filter(|seen| seen.by == side && !seen.is_current && view.situation().is_foggy());
    let past = past.filter(|seen| !view[seen.formation].is_garrison()).map(|seen| {
        let place = view.design().map().map_or("", |map| &map.place(seen.place).name);
        let name = format!("{} ({})", seen.name, view[view[seen.formation].side].name);
        vec![
            name,
            format!("at {place}"),
            seen.size.words().to_owned(),
            view.briefly(view.situation().date_of(seen.turn)),
        ]
    });
    section(
        "The enemy",
        vec![ArticlePart::Table(Table::new(&["Formation", "Where", "Size", "Seen"], present.chain(past)))],
    );

    let player = Some(&view.design().sides[side.index()].player).filter(|player| !player.is_empty());
    Article {
        title: format!("Dispatch for {}", view[side].name),
        subtitle: [Some(&view.design().name), Some(&view.dateline()), player]
            .into_iter()
            .flatten()
            .cloned()
            .collect::<Vec<_>>()
            .join(" · "),
        credit: "For your eyes only. Made with Adjutant, an unofficial play aid.".to_owned(),
        pieces,
        pictures: Vec::new(),
        misprints_in_pictures: Default::default(),
    }
}
