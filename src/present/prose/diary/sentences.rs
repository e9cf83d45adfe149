//! The words for each event, varied so that a long war does not read like a form.

use std::panic::Location;

use crate::engine::campaign::{CardUse, Ending, Entry, Event, FormationId, MapDesign, Named, PackCard};
use crate::engine::dates::long_date;
use crate::engine::dice::Roller;
use crate::engine::text::{as_sentence, joined, possessive, spelt};
use crate::present::prose::{consequence_story, decree_story, game_story};

pub(super) struct DiaryTeller<'a> {
    roller: Roller,
    pub map: Option<&'a MapDesign>,
    /// The side of the last formation named in this paragraph.
    owner: String,
    /// The forms that have been used today, by the place in the code that offers them.
    used: Vec<(&'static Location<'static>, usize)>,
    /// How many marches this paragraph has told.
    pub marches: u8,
}

impl<'a> DiaryTeller<'a> {
    pub fn new(roller: Roller, map: Option<&'a MapDesign>) -> Self {
        Self { roller, map, owner: String::new(), used: Vec::new(), marches: 0 }
    }

    /// No form comes twice in a day until all have come once.
    #[track_caller]
    pub fn one_of(&mut self, wordings: &[String]) -> String {
        let site = Location::caller();
        let first = self.roller.below(wordings.len());
        let uses = |pick: &usize| self.used.iter().filter(|used| **used == (site, *pick)).count();
        let pick = (first..wordings.len()).chain(0..first).min_by_key(uses).unwrap_or(first);
        self.used.push((site, pick));
        wordings[pick].clone()
    }

    /// A side is not named again for its next formation.
    fn who(&mut self, formation: &Named<FormationId>) -> String {
        let (owner, name) = formation
            .name
            .split_once("’s ")
            .filter(|_| !formation.name.starts_with("the "))
            .unwrap_or(("", &formation.name));
        let is_same = std::mem::replace(&mut self.owner, owner.to_owned()) == owner && !owner.is_empty();
        if is_same { format!("the {name}") } else { formation.name.clone() }
    }

    pub fn tell(&mut self, thread: &[&Entry], is_fresh: bool, is_introduced: bool) -> String {
        if is_fresh || thread[0].report().is_some() {
            self.owner = String::new();
            self.marches = 0;
        }
        match (&thread[0].event, &thread[thread.len() - 1].event) {
            (Event::Marched { formation, from, .. }, Event::Marched { to, .. }) => {
                let who = self.who(formation);
                self.march(&who, from, to, thread.len())
            }
            (Event::Attacked { formation, from, to }, _) => self.attack(&formation.name, from, to),
            (Event::Manoeuvred { formation, at, deed }, _) => {
                let who = self.who(formation);
                self.manoeuvre(&who, &at.name, deed)
            }
            (Event::Battle(report), _) => self.battle(report, is_introduced),
            (Event::Drew { card: PackCard::Plain(_), is_ignored: false, .. }, _) => self.cards(thread),
            (Event::Replaced { .. }, _) => self.drafts(thread),
            (Event::Brought(_), _) => {
                let consequences = thread
                    .iter()
                    .filter_map(|entry| if let Event::Brought(one) = &entry.event { Some(&**one) } else { None });
                self.owner.clear();
                consequence_story(&consequences.collect::<Vec<_>>(), is_introduced)
            }
            (event, _) => self.plain(event),
        }
    }

    fn cards(&mut self, thread: &[&Entry]) -> String {
        let drawn = thread.iter().filter_map(|entry| {
            if let Event::Drew { side, card, .. } = &entry.event { Some((side, format!("the {card}"))) } else { None }
        });
        let (sides, cards): (Vec<_>, Vec<_>) = drawn.unzip();
        let side = sides[0];
        let all = joined(&cards, "and");
        self.owner.clear();
        match sides.iter().all(|other| other.id == side.id) {
            true if cards.len() == 1 => self.one_of(&[format!("{all} fell to {side}."), format!("{side} drew {all}.")]),
            true => self.one_of(&[
                format!("The cards ran {} way: {all}.", possessive(&side.name)),
                format!("{side} had the luck of the pack, with {all}."),
                format!("{side} drew {all}."),
            ]),
            false => self.one_of(&[
                format!("The cards were {all}."),
                format!("Both sides had orders, from {all}."),
                format!("The pack gave up {all}."),
                format!("Up came {all}."),
            ]),
        }
    }

    fn drafts(&mut self, thread: &[&Entry]) -> String {
        let mut totals: Vec<(&Named<FormationId>, u32)> = Vec::new();
        for entry in thread {
            let Event::Replaced { formation, strength } = &entry.event else { continue };
            match totals.iter_mut().find(|(other, _)| other.id == formation.id) {
                Some((_, total)) => *total += strength.0,
                None => totals.push((formation, strength.0)),
            }
        }
        let shares: Vec<String> =
            totals.into_iter().map(|(formation, total)| format!("{total} SP to {}", self.who(formation))).collect();
        let shares = joined(&shares, "and");
        self.one_of(&[
            format!("Drafts brought {shares}."),
            format!("The depots sent {shares}."),
            format!("Stragglers and recruits restored {shares}."),
            format!("Replacements came up: {shares}."),
        ])
    }

    fn plain(&mut self, event: &Event) -> String {
        use Event::*;
        let who = match event {
            Sickened { formation, .. }
            | Joined { formation, .. }
            | Demoralised { formation, .. }
            | Disbanded { formation }
            | Sailed { formation, .. }
            | Weatherbound { formation, .. }
            | Stationed { formation, .. }
            | Repulsed { formation, .. }
            | Retreated { formation, .. }
            | Surrendered { formation, .. }
            | Destroyed { formation }
            | Succeeded { formation, .. }
            | Rested { formation, .. }
            | Summoned { formation, .. }
            | Mustered { formation, .. }
            | Arrived { formation, .. } => self.who(formation),
            _ => String::new(),
        };
        let wordings = match event {
            Opened { story }
            | Told { story }
            | Corrected { story, .. }
            | StruckOut { story, .. }
            | Ended { ending: Ending::Told(story), .. } => vec![story.clone()],
            Decreed(decree) => vec![decree_story(decree)],
            Drew { side, card, is_ignored: true } => {
                vec![format!("{side} let the {card} go by."), format!("The {card} was wasted on {side}.")]
            }
            Drew { card, .. } => vec![format!("The {card} turned up."), format!("Out came the {card}.")],
            Sickened { lost, .. } => vec![format!("{who} lost {lost} SP to it.")],
            Joined { unit, .. } => vec![format!("{unit} joined {who}.")],
            Demoralised { units, .. } => {
                let units = joined(units, "and");
                vec![
                    format!("In {who}, defeat had taken the heart out of {units}."),
                    format!("After so many defeats, {who} could no longer rely on {units}."),
                ]
            }
            Disbanded { .. } => vec![
                format!("{who} was too weak to go on, and was struck off."),
                format!("That was the end of {who}, whose remnants were struck off."),
            ],
            Sailed { from, to, .. } => {
                vec![format!("{who} sailed from {from} to {to}."), format!("{who} put out from {from}, and made {to}.")]
            }
            Weatherbound { at, .. } => vec![format!("Foul winds kept {who} at {at}.")],
            Advanced { side, face: Some(face), square, .. } => vec![
                format!("{side} threw {face}, and reached square {square}."),
                format!("A throw of {face} took {side} to square {square}."),
            ],
            Advanced { side, face: None, square, .. } => vec![format!("{side} pressed on to square {square}.")],
            Conceded { side, battle } => vec![format!("{side} had no troops left for {battle}, and gave it up.")],
            Game(game) => vec![game_story(game)],
            Club { news } => vec![self.club_news(news)],
            Reported { to, news } => return self.intelligence(&to.name, news),
            Card { side, card, text, used, .. } => {
                let side = side.as_ref().map(|side| side.name.as_str());
                let deed = match (side, used) {
                    (Some(side), CardUse::Kept) => return format!("{side} drew a card, and kept it."),
                    (Some(side), CardUse::Played) => format!("{side} played “{card}”."),
                    (Some(side), CardUse::Drawn) => format!("{side} drew “{card}”."),
                    (None, _) => format!("The card was “{card}”."),
                };
                vec![if text.is_empty() { deed } else { format!("{deed} {}", as_sentence(text)) }]
            }
            Mustered { units, .. } => {
                let units =
                    joined(&units.iter().map(|(kind, count)| format!("{count} {kind}")).collect::<Vec<_>>(), "and");
                vec![format!("{who} mustered {units}."), format!("{who} took the field with {units}.")]
            }
            Stationed { to, .. } => vec![format!("{who} was stationed at {to}.")],
            Initiative { first, .. } => vec![
                format!("{first} had the initiative."),
                format!("{first} was first to move."),
                format!("{first} stole a march."),
            ],
            Allowance { side, moves: 0, .. } => {
                vec![
                    format!("No orders reached {} army.", possessive(&side.name)),
                    format!("{} troops waited in vain for orders.", possessive(&side.name)),
                ]
            }
            StoodFast { side } => vec![format!("{side} stood fast."), format!("{side} kept to its positions.")],
            Repulsed { to, .. } => vec![
                format!("{who} went back to {to}."),
                format!("{who} drew off to {to}."),
                format!("Checked, {who} returned to {to}."),
            ],
            Retreated { to, .. } => vec![
                format!("{who} retreated to {to}."),
                format!("{who} fell back on {to}."),
                format!("What was left of {who} got away to {to}."),
            ],
            Surrendered { is_garrison: true, .. } => vec![format!("{who} surrendered.")],
            Surrendered { .. } => vec![format!("With no empty place to fall back to, {who} laid down its arms.")],
            Destroyed { .. } => vec![format!("Nothing was left of {who}, and it was struck off.")],
            Taken { place, side, is_recovered: true } => {
                vec![
                    format!("{side} won back {place}."),
                    format!("{} flag flew over {place} again.", possessive(&side.name)),
                ]
            }
            Taken { place, side, .. } => vec![
                format!("{place} fell to {side}."),
                format!("{side} took {place}."),
                format!("{place} opened its gates to {side}."),
            ],
            Succeeded { successor, .. } => {
                vec![format!("{successor} took command of {who}."), format!("Command of {who} passed to {successor}.")]
            }
            Rested { regained, .. } => vec![
                format!("{who} rested, and made good {regained} SP."),
                format!("A quiet spell brought {who} back to full strength."),
            ],
            Summoned { due, .. } => vec![format!("{who} was called up, for {}.", long_date(*due))],
            Arrived { to, .. } => vec![format!("{who} mustered at {to}.")],
            Ended { winner: Some(winner), ending } => vec![match ending {
                Ending::Capital(capital) => {
                    format!("With the city of {capital} in its hands, {winner} had won the war.")
                }
                Ending::Towns(towns) => {
                    format!("With {} of the enemy’s in its hands, {winner} had won the war.", spelt(*towns, "town"))
                }
                Ending::Time(towns) => {
                    format!(
                        "The campaigning season closed. {winner} held {}, and had won the war.",
                        spelt(towns.iter().copied().max().unwrap_or(0), "town")
                    )
                }
                Ending::Most { of, scores } => {
                    format!(
                        "The campaigning season closed. {winner} led in {of}, with {}, and had won the war.",
                        scores.iter().max().unwrap_or(&0)
                    )
                }
                Ending::ByRule(rule) => format!("{}: {winner} had won the war.", rule.trim_end_matches(['.', '!'])),
                Ending::Unopposed => format!("With nobody left to stand against it, {winner} had won the war."),
                Ending::Told(story) => story.clone(),
            }],
            Ended { ending: Ending::Unopposed, .. } => vec!["With no side left in it, the war was over.".to_owned()],
            Ended { .. } => vec!["The campaigning season closed with no side ahead, and the war was drawn.".to_owned()],
            Allowance { .. }
            | Manoeuvred { .. }
            | Marched { .. }
            | Attacked { .. }
            | Battle(_)
            | Replaced { .. }
            | Brought(_) => {
                return String::new();
            }
        };
        self.one_of(&wordings)
    }

    /// A few words to head a day, if this was its chief event.
    pub fn title(&self, thread: &[&Entry]) -> String {
        match &thread[thread.len() - 1].event {
            Event::Ended { winner: Some(winner), .. } => format!("Victory for {winner}"),
            Event::Ended { .. } => "Peace".to_owned(),
            Event::Opened { .. } => "The war begins".to_owned(),
            Event::Taken { place, is_recovered: true, .. } => format!("{place} regained"),
            Event::Taken { place, .. } => format!("The fall of {place}"),
            Event::Battle(report) => report.engagement.name.clone(),
            Event::Game(game) => format!("{} against {}", game.players.attacker, game.players.defender),
            Event::Marched { formation, to, .. }
            | Event::Sailed { formation, to, .. }
            | Event::Arrived { formation, to } => {
                self.landmark(to).map_or(format!("{formation} at {to}"), |near| format!("{formation} near {near}"))
            }
            Event::Manoeuvred { at, deed: crate::engine::campaign::Manoeuvre::Besieged, .. } => {
                format!("The siege of {at}")
            }
            Event::Manoeuvred { at, deed: crate::engine::campaign::Manoeuvre::Relieved, .. } => {
                format!("{at} relieved")
            }
            Event::Told { .. } => "The fortunes of war".to_owned(),
            Event::Brought(consequence) => consequence.cause.clone(),
            Event::Card { card, used: CardUse::Drawn | CardUse::Played, .. } => card.clone(),
            Event::Decreed { .. } | Event::Corrected { .. } => "The umpire’s hand".to_owned(),
            Event::Advanced { .. } => "On the road".to_owned(),
            _ => "A lull".to_owned(),
        }
    }
}
