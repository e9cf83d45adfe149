//! A record in which the players set up each battle, or write down a game.

mod state;

use std::sync::Arc;

use chrono::NaiveDate;

pub use state::{LogState, LogTask};

use crate::engine::battle::Engagement;
use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{BattleNote, Due, Event, Input, LoggedGame, Mechanism, Order, SideId, Situation, Turn};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::Pair;
use crate::engine::text::slug;

const BATTLE: Task = Task::Log(LogTask::Battle);

pub struct Log;

impl Mechanism for Log {
    fn plan(&self, moment: Moment, _: Situation, plan: &mut Vec<Task>) {
        if moment == Moment::Moves {
            plan.push(Task::Log(LogTask::Wait));
        }
    }
}

impl Work for LogTask {
    fn question(&self, _: Situation) -> Option<Due> {
        Some(match self {
            LogTask::Wait => Due::Arrangement,
            LogTask::Battle => Due::Battle(None),
        })
    }

    fn muster(&self, now: Situation) -> Option<Muster> {
        let engagement = now.state.log.battle.as_deref().filter(|_| *self == LogTask::Battle)?.clone();
        let sides = Pair::each(|role| side_called(now, &engagement.forces[role].banner.name));
        let origins = vec![None; engagement.unit_count()];
        Some(Muster {
            engagement,
            sides,
            formations: Pair::default(),
            origins,
            unseen: Pair::default(),
            place: None,
            preparation: None,
        })
    }

    fn users(&self, now: Situation) -> Vec<SideId> {
        now.state.sides().collect()
    }

    fn candidates(&self, now: Situation, orders: &mut Vec<Order>) {
        match self {
            LogTask::Wait => orders.extend(now.state.log.set_aside.iter().map(|(number, _)| Order::Battle(number.0))),
            LogTask::Battle => orders.push(Order::Later),
        }
    }

    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        self.is_candidate(order, now)
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        let number = clerk.state.next_battle();
        let log = &mut clerk.state.log;
        if let Input::Order(Order::Later) = input {
            log.set_aside.extend(log.battle.take().map(|battle| (number, battle)));
            log.set_aside.sort_by_key(|waiting| waiting.0.0);
            log.highest_number = log.highest_number.max(number.0);
            log.resumed = None;
            return Ok(());
        } else if let Input::Order(Order::Battle(wanted)) = input {
            (log.resumed, log.battle) = log.set_aside.extract_if(.., |waiting| waiting.0.0 == wanted).next().unzip();
            clerk.plan([Task::Log(LogTask::Wait)]);
            let start = clerk.open_page(clerk.state.date)?;
            clerk.plan(start.into_iter().chain([BATTLE]));
            return Ok(());
        }
        let (LogTask::Battle, Input::Battle(_)) = (self, input) else { return self.cannot_use(input) };
        clerk.plan([Task::announce(Moment::TurnEnd)]);
        Ok(())
    }
}

/// A log's sides, if it has any, are players whom its sentences keep tallies for.
fn side_called(now: Situation, player: &str) -> Option<SideId> {
    now.state.sides().find(|&side| slug(&now.war[side].name) == slug(player))
}

impl Clerk<'_> {
    /// Each battle or game in a book is a turn of its own, on the day that it is played. Returns what begins a new one.
    fn open_page(&mut self, day: NaiveDate) -> Result<Option<Task>> {
        if !self.design().is_book() {
            refuse!("A campaign brings about its own battles. Single battles and games are kept in a battle log.");
        } else if self.state.is_over() {
            refuse!("This log has been won, and is closed. Undo to go back into it.");
        } else if !matches!(self.state.agenda.last(), Some(Task::Log(_))) {
            refuse!("One of the log’s own rules is waiting for an answer. Give that first.");
        }
        let turn = Turn(self.state.battles + self.state.log.games + 1);
        self.state.date = day;
        self.state.sentences.begin_turn(turn);
        Ok((std::mem::replace(&mut self.state.turn, turn) != turn).then(|| Task::announce(Moment::TurnStart)))
    }

    /// Makes a single battle due, in place of any that was.
    pub fn arrange(&mut self, engagement: Engagement, today: NaiveDate) -> Result<()> {
        let start = self.open_page(today)?;
        self.call_off_battle();
        self.state.log.battle = Some(Arc::new(engagement));
        self.plan(start.into_iter().chain([BATTLE]));
        self.proceed()
    }

    /// Drops a single battle that has not been fought.
    pub fn call_off_battle(&mut self) {
        self.state.agenda.retain(|task| *task != BATTLE);
    }

    pub fn log_news(&mut self, news: crate::engine::campaign::ClubNews) {
        self.note(Event::Club { news });
    }

    pub fn log_game(&mut self, game: LoggedGame) -> Result<()> {
        let start = self.open_page(game.date)?;
        if self.state.agenda.contains(&BATTLE) {
            refuse!("A battle is set up here. Fight it, or call it off, before writing down a game.");
        }
        self.state.log.games += 1;
        let game = game.tidied()?;
        let sides = Pair::each(|role| side_called(self.now(), &game.players[role]));
        self.count_win(sides, game.result);
        if self.now().notes_battles() {
            self.note_battle(BattleNote { sides, result: Some(game.result), ..BattleNote::default() });
            self.plan(start.into_iter().chain([Moment::Fought, Moment::TurnEnd].map(Task::announce)));
        }
        self.note(Event::Game(Box::new(game)));
        self.proceed()
    }
}
