//! A record in which the players set up each battle, or write down a game.

mod state;

use std::sync::Arc;

use chrono::NaiveDate;

pub use state::{LogState, LogTask};

use crate::engine::battle::Engagement;
use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::muster::Muster;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{Due, Event, Input, LoggedGame, Mechanism, Situation, Turn};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::Pair;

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
        Some(Muster { engagement, formations: Pair::default(), origins: Vec::new(), place: None })
    }

    fn carry_out(&self, _: &mut Clerk, input: Input) -> Result<()> {
        match (self, input) {
            (LogTask::Battle, Input::Battle(_)) => Ok(()),
            _ => self.cannot_use(input),
        }
    }
}

impl Clerk<'_> {
    /// Each battle or game in a book is a turn of its own, on the day that it is played.
    fn open_page(&mut self, day: NaiveDate) -> Result<()> {
        if !self.design().is_book() {
            refuse!("A campaign brings about its own battles. Single battles and games are kept in a battle log.");
        }
        self.state.turn = Turn(self.state.battles + self.state.log.games + 1);
        self.state.date = day;
        Ok(())
    }

    /// Makes a single battle due, in place of any that was.
    pub fn arrange(&mut self, engagement: Engagement, today: NaiveDate) -> Result<()> {
        self.open_page(today)?;
        self.call_off_battle();
        self.state.log.battle = Some(Arc::new(engagement));
        self.plan([BATTLE]);
        Ok(())
    }

    /// Drops a single battle that has not been fought.
    pub fn call_off_battle(&mut self) {
        self.state.agenda.retain(|&task| task != BATTLE);
    }

    pub fn log_game(&mut self, game: LoggedGame) -> Result<()> {
        self.open_page(game.date)?;
        if self.state.agenda.contains(&BATTLE) {
            refuse!("A battle is set up here. Fight it, or call it off, before writing down a game.");
        }
        self.state.log.games += 1;
        self.note(Event::Game(Box::new(game.tidied()?)));
        Ok(())
    }
}
