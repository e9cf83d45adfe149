//! The questions of a campaign, in words.

use super::prompt::{die_offers, mode_offer, offer, seat_offers};
use super::{Offer, Prompt};
use crate::engine::campaign::Viewer;
use crate::engine::campaign::{Character, Due, FightMode, FormationKind, Keyword, Moves, Order, SideId, Throw};
use crate::engine::dice::{Die, Face};
use crate::engine::play::Answer;
use crate::engine::text::{capitalised, counted, possessive, slug, spelt};
use crate::engine::view::View;

impl View {
    pub fn campaign_prompt(&self, due: Due) -> Prompt {
        let all = self.orders();
        let is_in_charge = self.viewer() == Viewer::Umpire || self.plays_alone(self.viewer());
        let offers = all.iter().enumerate().map(|(index, &order)| self.order_offer(order, &all[..index]));
        let is_aside = |offer: &Offer| {
            matches!(offer.answer, Answer::Order(order) if order.is_use() || order == Order::Later)
                && matches!(due, Due::Battle(_) | Due::Arrangement)
        };
        let (asides, orders): (Vec<Offer>, Vec<Offer>) = offers.partition(is_aside);
        let mut prompt = match due {
            Due::Rule { side, asks } => self.rule_prompt(side, asks, orders),
            Due::Attack { side } => {
                let name = &self[side].name;
                Prompt::new(format!("{name} attacks"), format!("{name} picks the place to fight for."), orders)
            }
            Due::Throw { side, die, purpose } => {
                let (title, text) = self.throw_words(side, die, purpose);
                Prompt { also: orders, ..Prompt::new(title, text, die_offers(die)) }
            }
            Due::Draw(_) => self.draw_prompt(),
            Due::March { side, moves_left } => {
                let verb = if self.design().has_battles() { "marches" } else { "to move" };
                let prompt =
                    Prompt::new(format!("{} {verb}", self[side].name), self.march_words(side, moves_left), orders);
                Prompt { also: self.manoeuvre_offers(side), ..prompt }
            }
            Due::Retreat { formation, .. } => Prompt::new(
                "Retreat",
                format!("{}{} must fall back.", self.results_in(), self.named(formation)),
                orders,
            ),
            Due::Allot { side, formation, left } => {
                let pool = self.pool(side).map(|pool| format!(" The pool has {pool}.")).unwrap_or_default();
                let text =
                    format!("{} has {left} SP to share out. A lost unit may be rebuilt.{pool}", self.named(formation));
                Prompt::new("Replacements", capitalised(&text), orders)
            }
            Due::Recruit { side } => Prompt::new(
                "First to the end",
                format!("{} adds a unit of its choice for the last battle.", self[side].name),
                orders,
            ),
            Due::Battle(sides) => self.battle_due_prompt(sides.is_none() && self.log.resumed.is_none()),
            Due::Battles => self.battles_prompt(orders),
            Due::Others(side) => self.waiting_prompt(side, orders),
            Due::Stance { formation, place, .. } => self.stance_prompt(formation, place, orders),
            Due::Arrangement => {
                let again = [("rematch", "Rematch", false), ("swap", "Swap sides", true)];
                let again = again.into_iter().filter(|_| self.log.battle.is_some());
                let options =
                    again.map(|(id, label, swap)| offer(id, label, Answer::Rematch { swap })).chain(orders).collect();
                let more = if self.design().log().is_some() { " `record` writes down a game." } else { "" };
                Prompt::new("Another battle?", format!("No battle is set up.{more}"), options)
            }
            Due::Over { winner: Some(side) } => {
                let verb = if self.allies(side).is_empty() { "has" } else { "have" };
                let title = format!("{} {verb} won", self.situation().named_team(side));
                Prompt::new(&title, format!("The campaign is over: {title}."), orders)
            }
            Due::Over { winner: None } => {
                Prompt::new("The war is drawn", "The campaign is over, and it is a draw.", orders)
            }
        };
        prompt.also.extend(asides);
        prompt.also.extend(self.stand_in_offers());
        prompt.also.extend(
            (is_in_charge && self.is_quiet()).then(|| offer("contact", "Play on until contact", Answer::UntilContact)),
        );
        for side in self
            .sides()
            .filter(|&side| self.has_more_to_play() && (is_in_charge || self.viewer() == Viewer::Side(side)))
        {
            let name = &self[side].name;
            prompt.also.extend(seat_offers(&slug(name), name, self.seat(side), |seat| Answer::Seat { side, seat }));
            let others = Character::ALL.iter().filter(|&&character| character != self.character_of(side));
            let has_character = self.seat(side).is_computer() && self.design().map().is_some();
            prompt.also.extend(others.filter(|_| has_character).map(|&character| {
                let id = format!("{}:{}", character.id(), slug(name));
                offer(id, format!("Make {name} {}", character.id()), Answer::Character { side, character })
            }));
        }
        prompt
    }

    fn throw_words(&self, id: SideId, die: Die, purpose: Throw) -> (String, String) {
        let side = &self[id].name;
        match purpose {
            Throw::Initiative { again } => {
                let tie = if again { "The dice were level. " } else { "" };
                ("Initiative".to_owned(), format!("{tie}{side} throws a {die}. The higher throw moves first."))
            }
            Throw::Moves { halved } => {
                let rule = if halved { "Half the score, rounded down †," } else { "The score" };
                (
                    format!("{} orders", possessive(side)),
                    format!("{side} throws a {die}. {rule} is how many formations may march."),
                )
            }
            Throw::Summons(formation) => (
                "Reinforcements".to_owned(),
                format!("{side} throws a {die} for the turns until {} arrives.", self.named(formation)),
            ),
            Throw::Target(defender) => {
                let name = |(place, face)| Some(format!("{face} {}", self.design().map()?.place(place).name));
                let places: Vec<String> =
                    self.situation().targets(id, defender).into_iter().zip(die.faces()).filter_map(name).collect();
                (format!("{side} attacks"), format!("{side} throws a {die} for the place: {}.", places.join(", ")))
            }
            Throw::Crossing { formation, to, need } => {
                let to = self.design().map().map_or("", |map| &map.place(to).name);
                ("Over the sea".to_owned(), format!("{} needs {need}+ to cross to {to} †.", self.named(formation)))
            }
            Throw::Pace(formation) => {
                let amount = self
                    .design()
                    .map()
                    .and_then(|map| map.marches.allowance())
                    .map(|amount| self.phrasebook().value(amount));
                (
                    "How far today?".to_owned(),
                    format!(
                        "{side} throws a {die} for {}, whose allowance is {}.",
                        self[formation].name,
                        amount.unwrap_or_default()
                    ),
                )
            }
            Throw::Forced { formation, need } => (
                "A forced march".to_owned(),
                format!("{} needs {need}+ to go half as far again. Otherwise it loses 1 SP †.", self.named(formation)),
            ),
            Throw::Guns { formation, to, is_late } => {
                let text = match is_late {
                    true => {
                        format!("{} will be late. The {die} gives the turn on which it comes.", self.named(formation))
                    }
                    false => format!("{} throws a {die}. {}", self.named(formation), self.guns_odds(formation)),
                };
                (format!("Guns at {}", self.place_name(to)), text)
            }
            Throw::Race => {
                let square = self.track.square(id);
                (
                    format!("{} throw", possessive(side)),
                    format!("{side} is on square {square}, and throws a {die} to go on."),
                )
            }
        }
    }

    fn draw_prompt(&self) -> Prompt {
        let cards = self.cards.left().zip((1..=u8::MAX).map(Face));
        let mut options: Vec<Offer> =
            cards.map(|(card, face)| offer(card.id(), capitalised(&card.to_string()), Answer::Die(face))).collect();
        options.push(offer("roll", "Draw for me", Answer::Roll));
        let moves = self.design().map().map(|map| &map.moves);
        let mut text = format!("Card {} of {}.", self.cards.hand.len() + 1, self.cards.to_draw);
        if let Some(Moves::Cards(rules)) = moves {
            text += &format!(" Red is {}, and black {}.", self[rules.red].name, self[rules.black].name);
        }
        for side in self.sides().filter(|&side| self.cards.to_ignore[side] > 0) {
            text += &format!(" {} must ignore {}.", self[side].name, spelt(self.cards.to_ignore[side], "more card"));
        }
        Prompt::new("Draw a card", text, options)
    }

    fn march_words(&self, side: SideId, left: u8) -> String {
        let name = &self[side].name;
        let Some(map) = self.design().map() else { return String::new() };
        let are_moves_done = !self.cards.attackers.is_empty() || left == 0;
        let step = map.step();
        let far =
            if map.marches.allowance.is_some() { "as far as its allowance".to_owned() } else { format!("one {step}") };
        let all = self.formations();
        let in_the_field =
            all.filter(|(_, one)| one.side == side && !one.is_garrison() && one.place().is_some()).count();
        match (&map.moves, (self.cards.is_one_each, are_moves_done)) {
            (Moves::Contest(_), _) => String::new(),
            (Moves::Sealed, _) => format!(
                "{name} may order each formation to march {far}. Nothing moves until all have sealed their orders."
            ),
            (Moves::Dice { .. } | Moves::InTurn { .. }, _)
                if left == 0 || !self.orders().iter().any(|order| order.movement().is_some()) =>
            {
                format!("{name} has no more marches, but may still act.")
            }
            (Moves::Dice { .. } | Moves::InTurn { .. }, _) if left == 1 => {
                format!("{name} may march one formation {far}.")
            }
            (Moves::Dice { .. } | Moves::InTurn { .. }, _) if usize::from(left) > in_the_field => {
                format!("{name} may march each formation once, {far}.")
            }
            (Moves::Dice { .. } | Moves::InTurn { .. }, _) => {
                format!("{name} may march {}, each {far}.", spelt(left, "formation"))
            }
            (Moves::Cards(_), (_, true)) => format!("The card’s moves are done. {name} may attack an adjacent {step}."),
            (Moves::Cards(_), (true, _)) => format!("{name} may move every formation one {step}, and then attack."),
            (Moves::Cards(_), _) => format!("{name} has {} to move, and may then attack.", spelt(left, step)),
            (Moves::Pursuit(rules), _) if side == rules.hare => {
                format!("Move the hare one link. It is safe at {}.", map.place(rules.goal).name)
            }
            (Moves::Pursuit(rules), _) => {
                format!(
                    "Move a hound one link, never west. They lose after {} with no advance.",
                    counted(rules.stalls - self.stalls, "more move")
                )
            }
        }
    }

    fn battle_due_prompt(&self, can_be_dropped: bool) -> Prompt {
        let Some(engagement) = self.engagement() else { return Prompt::default() };
        let from = engagement.approach.map(|side| format!(" from the {}", side.name())).unwrap_or_default();
        let text =
            format!("{} will attack {}{from}.", engagement.forces.attacker.title, engagement.forces.defender.title);
        let mut ways =
            [FightMode::Enter, FightMode::Assist, FightMode::Screen, FightMode::Resolve].map(mode_offer).to_vec();
        if !self.rules_in_hand().has_board() {
            ways.retain(|offer| offer.answer != Answer::Fight(FightMode::Screen));
            ways.last_mut().into_iter().for_each(|resolve| "Estimate it".clone_into(&mut resolve.label));
        }
        let mut also = vec![mode_offer(FightMode::Rosters)];
        let has_one_computer =
            self.seats_in_battle().is_some_and(|seats| seats.attacker.is_computer() != seats.defender.is_computer());
        also.extend((has_one_computer && self.rules_in_hand().has_board()).then(|| mode_offer(FightMode::Opponent)));
        also.extend(can_be_dropped.then(|| offer("back", "Call it off", Answer::Back)));
        Prompt { also, ..Prompt::new(&engagement.name, text, ways) }
    }

    pub fn order_offer(&self, order: Order, earlier: &[Order]) -> Offer {
        if let Some((id, label)) = self.rule_offer(order, earlier) {
            return offer(id, label, Answer::Order(order));
        } else if let Some(offer) = self.manoeuvre_offer(order) {
            return offer;
        }
        let (id, label) = match (order, order.movement().zip(self.design().map()), self.replacement_due()) {
            (_, Some(((id, to), map)), _) => {
                let formation = &self[id];
                let place = map.place(to);
                let (verb, words) = match (order, formation.kind) {
                    (Order::Retreat { .. }, _) => ("retreat", "retreats to"),
                    (Order::Station { .. }, _) => ("station", "starts at"),
                    _ if self.is_attack(id, to) => ("march", "attacks"),
                    (_, FormationKind::Fleet) => ("march", "sails to"),
                    (_, FormationKind::Piece) => ("march", "moves to"),

                    _ => ("march", "marches to"),
                };
                (
                    format!("{verb}:{}:{}", slug(&formation.name), slug(&place.id)),
                    format!("{} {words} {}", formation.name, place.name),
                )
            }
            (Order::AllotRest, ..) => ("weakest".to_owned(), "Weakest first".to_owned()),
            (Order::Allot { member }, _, Some(due)) => {
                let unit = &self[due.formation].members[member].unit;
                (format!("allot:{}", member + 1), format!("One to {} ({} of {})", unit.name, unit.strength, unit.full))
            }
            (Order::Recruit(index), ..) => {
                let unit = self.track.recruits.get(index);
                let label = unit.map(|unit| format!("{} ({})", unit.name, unit.description()));
                (format!("add:{}", index + 1), label.unwrap_or_default())
            }
            _ if self.marches.goals.iter().any(|goal| {
                Some(self[goal.0].side) == self.due().orderer() && self[goal.0].is_active() && !self[goal.0].has_marched
            }) =>
            {
                ("halt".to_owned(), "Follow standing orders, and halt".to_owned())
            }
            _ if !self.cards.hand.is_empty() => ("halt".to_owned(), "Done with this card".to_owned()),
            _ => ("halt".to_owned(), "No more marches".to_owned()),
        };
        offer(id, label, Answer::Order(order))
    }
}
