//! The words for everything but a battle.

use super::battles::battle_in_a_sentence;
use super::numbers::number;
use super::outline::{Gist, Item, is_bookkeeping};
use super::phrases::{Blanks, blank, in_mid_sentence};
use super::setting::Telling;
use super::teller::DiaryTeller;
use crate::engine::campaign::{CardUse, ClubNews, Ending, Event, FormationId, Named, PackCard, SideId};
use crate::engine::rules::Strength;
use crate::engine::text::{as_sentence, joined, with_article};
use crate::present::prose::consequences::{Strengths, consequences_in_words};
use crate::present::prose::{decree_story, game_story};

impl DiaryTeller<'_> {
    pub(super) fn tell(&mut self, item: &Item) -> String {
        match (item.gist, item.first()) {
            (Gist::Untold, _) => String::new(),
            (Gist::Marches, _) => self.marches(item),
            (Gist::Attacks(_), _) | (Gist::Approach, Event::Attacked { .. }) => self.attacks(item),
            (Gist::Advances, _) => self.advances(item),
            (Gist::Capture(_), _) => self.capture(item),
            (Gist::Retreats, _) => self.retreats(item),
            (Gist::Surrenders, _) => self.surrenders(item),
            (Gist::Rests, _) => self.recoveries("rested", item),
            (Gist::Sightings(_), _) => self.sightings(item),
            (_, Event::Replaced { .. }) => self.recoveries("drafts", item),
            (_, Event::Drew { card: PackCard::Plain(_), is_ignored: false, .. }) => self.cards(item),
            (_, Event::Brought(_)) => self.consequences(item),
            (Gist::Approach | Gist::Single, event) => self.event(event),
        }
    }

    fn cards(&mut self, item: &Item) -> String {
        let drawn = item.events().filter_map(|event| {
            if let Event::Drew { side, card, .. } = event { Some((side, format!("the {card}"))) } else { None }
        });
        let (sides, cards): (Vec<_>, Vec<_>) = drawn.unzip();
        let set = if sides.iter().all(|other| other.id == sides[0].id) { "drew" } else { "cards" };
        self.forget_owner();
        self.say(set, &blank("side", sides[0]).with("card", joined(&cards, "and")))
    }

    fn recoveries(&mut self, set: &str, item: &Item) -> String {
        let mut totals: Vec<(&Named<FormationId>, Strength)> = Vec::new();
        for event in item.events() {
            let (Event::Replaced { formation, strength } | Event::Rested { formation, regained: strength }) = event
            else {
                continue;
            };
            match totals.iter_mut().find(|(other, _)| other.id == formation.id) {
                Some((_, total)) => *total = *total + *strength,
                None => totals.push((formation, *strength)),
            }
        }
        let shares: Vec<String> = totals
            .into_iter()
            .map(|(formation, total)| format!("{total} SP to {}", in_mid_sentence(&self.who(&formation.name))))
            .collect();
        self.say(set, &blank("strength", joined(&shares, "and")))
    }

    fn consequences(&mut self, item: &Item) -> String {
        let all = item.events().filter_map(|event| if let Event::Brought(one) = event { Some(&**one) } else { None });
        let is_story = self.telling == Telling::Story;
        let told: Vec<_> = all.filter(|one| !(is_story && is_bookkeeping(&one.effect))).collect();
        self.forget_owner();
        consequences_in_words(&told, item.is_introduced, if is_story { Strengths::LeftOut } else { Strengths::Given })
    }

    fn force(&mut self, formation: &Named<FormationId>) -> Blanks {
        blank("force", self.who(&formation.name))
    }

    fn event(&mut self, event: &Event) -> String {
        use Event::*;
        let (set, blanks) = match event {
            Opened { story } | Told { story } | Corrected { story, .. } | StruckOut { story, .. } => {
                self.forget_owner();
                return story.clone();
            }
            Decreed(decree) => return decree_story(decree),
            Game(game) => return game_story(game),
            Club { news } => return club_news(news),
            Reported { to, news } => return self.intelligence(&to.name, news),
            Manoeuvred { formation, at, deed } => return self.manoeuvre(&formation.name, at, deed),
            Card { side, card, text, used, .. } => return card_story(side.as_ref(), card, text, *used),
            Ended { winner, ending } => return self.ending(winner.as_ref(), ending),
            Drew { side, card, is_ignored } => (
                if *is_ignored { "card-wasted" } else { "joker" },
                blank("side", side).with("card", format!("the {card}")),
            ),
            Sickened { formation, .. } => ("sickened", self.force(formation)),
            Joined { formation, unit } => ("joined", self.force(formation).with("unit", with_article(unit))),
            Demoralised { formation, units } => {
                let units: Vec<String> = units.iter().map(|unit| with_article(unit)).collect();
                ("demoralised", self.force(formation).with("unit", joined(&units, "and")))
            }
            Disbanded { formation } => ("disbanded", self.force(formation)),
            Destroyed { formation } => ("destroyed", self.force(formation)),
            Sailed { formation, from, to } => {
                ("sailed", self.force(formation).with("from", self.spot(from)).with("place", self.spot(to)))
            }
            Weatherbound { formation, at } => ("weatherbound", self.force(formation).with("place", self.spot(at))),
            Conceded { side, battle } => ("conceded", blank("side", side).with("battle", battle_in_a_sentence(battle))),
            Mustered { formation, units } => {
                let units: Vec<String> = units.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
                ("mustered", self.force(formation).with("unit", joined(&units, "and")))
            }
            Stationed { formation, to } => {
                ("stationed", self.force(formation).with("at", self.at(Some(to.id), &to.name)))
            }
            Arrived { formation, to } => ("arrived", self.force(formation).with("at", self.at(Some(to.id), &to.name))),
            Initiative { first, .. } => ("initiative", blank("side", first)),
            Allowance { side, .. } => ("no-marches", blank("side", side)),
            StoodFast { side } => ("stood-fast", blank("side", side)),
            Succeeded { formation, successor, .. } => ("succeeded", self.force(formation).with("successor", successor)),
            Summoned { formation, due, .. } => {
                ("summoned", self.force(formation).with("date", self.setting.view.when(*due)))
            }
            // These are told with others of their kind.
            Marched { .. } | Attacked { .. } | Advanced { .. } | Repulsed { .. } | Retreated { .. } => {
                return String::new();
            }
            Surrendered { .. } | Taken { .. } | Rested { .. } | Replaced { .. } | Brought(_) | Battle(_) => {
                return String::new();
            }
        };
        self.say(set, &blanks)
    }

    fn ending(&mut self, winner: Option<&Named<SideId>>, ending: &Ending) -> String {
        let blanks = Blanks::default().with_any("winner", winner);
        let (set, blanks) = match (ending, winner) {
            (Ending::Told(story), _) => return story.clone(),
            (Ending::Unopposed, None) => ("war-abandoned", blanks),
            (_, None) => ("war-drawn", blanks),
            (Ending::Capital(capital), _) => ("won-by-capital", blanks.with("place", capital)),
            (Ending::Towns(towns), _) => ("won-by-towns", blanks.with("count", number(*towns))),
            (Ending::Time(towns), _) => {
                ("won-on-time", blanks.with("count", number(towns.iter().copied().max().unwrap_or(0))))
            }
            (Ending::Unopposed, _) => ("won-unopposed", blanks),
            (Ending::Most { of, scores }, Some(winner)) => {
                let score = scores.iter().max().unwrap_or(&0);
                return format!(
                    "The campaigning season closed. {winner} led in {of}, with {score}, and had won the war."
                );
            }
            (Ending::ByRule(rule), Some(winner)) => {
                return format!(
                    "{}: {} had won the war.",
                    rule.trim_end_matches(['.', '!']),
                    in_mid_sentence(&winner.name)
                );
            }
        };
        self.say(set, &blanks)
    }
}

fn card_story(side: Option<&Named<SideId>>, card: &str, text: &str, used: CardUse) -> String {
    let deed = match (side, used) {
        (Some(side), CardUse::Kept) => return format!("{side} drew a card, and kept it."),
        (Some(side), CardUse::Played) => format!("{side} played “{card}”."),
        (Some(side), CardUse::Drawn) => format!("{side} drew “{card}”."),
        (None, _) => format!("The card was “{card}”."),
    };
    if text.is_empty() { deed } else { format!("{deed} {}", as_sentence(text)) }
}

fn club_news(news: &ClubNews) -> String {
    match news {
        ClubNews::Entered(names) => format!("{} entered.", joined(names, "and")),
        ClubNews::Withdrew(name) => format!("{name} withdrew."),
        ClubNews::Paired(round) => {
            let tables: Vec<String> =
                round.tables.iter().map(|table| format!("{} with {}", table.attacker, table.defender)).collect();
            let bye = round.bye.as_ref().map(|name| format!(" {name} had the bye.")).unwrap_or_default();
            format!("Round {} paired {}.{bye}", round.number, joined(&tables, "and"))
        }
        ClubNews::Amended { corrected, .. } => format!("A game was corrected: {}", game_story(corrected)),
        ClubNews::Merged { from, into } => format!("The games of “{from}” were put down to {into}."),
    }
}
