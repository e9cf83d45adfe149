//! What each intent does to an open campaign, and where it leaves the screen.

use super::history::History;
use super::{StepCache, Tab, TabPage, WarScreen};
use crate::app::session::Session;
use crate::engine::campaign::{BattleNumber, FormationId, Order, Turn};
use crate::engine::fault::{Result, refuse};
use crate::engine::play::Answer;
use crate::engine::text::counted;
use crate::engine::view::Seat;
use crate::window::battle::Replay;
use crate::window::intent::Intent;

impl WarScreen {
    pub(super) fn go_to_play(&mut self) {
        (self.tab, self.page) =
            (if self.cache.engagement.is_some() { Tab::Battles } else { self.tabs()[0] }, TabPage::Usual);
    }

    /// Returns anything that the player should be told.
    pub fn apply(&mut self, context: &egui::Context, intent: Intent) -> Result<Option<String>> {
        let wakes_a_thinker = |answer: &Answer| {
            matches!(answer, Answer::Command { seat: Seat::Strong, .. } | Answer::Seat { seat: Seat::Strong, .. })
        };
        let may_be_slow = self.session.view().has_a_thinker();
        match intent {
            Intent::StopThinking | Intent::Undo if self.thinking.take().is_some() => {}
            Intent::Answer(_)
            | Intent::PlayTurns(_)
            | Intent::Intervene(_)
            | Intent::Redo
            | Intent::PlayOnFrom(_)
            | Intent::SwitchTo(_)
                if self.thinking.is_some() =>
            {
                refuse!("The computer is thinking. Wait for it, or stop it.")
            }
            Intent::Answer(answers) if may_be_slow || answers.iter().any(wakes_a_thinker) => {
                self.think(context, answers, 0)
            }
            Intent::PlayTurns(turns) if may_be_slow => self.think(context, vec![Answer::ComputerTurn], turns - 1),
            _ => return self.apply_at_once(intent),
        }
        Ok(None)
    }

    fn apply_at_once(&mut self, intent: Intent) -> Result<Option<String>> {
        let (undone, takes_steps) = (
            self.session.redoable(),
            matches!(intent, Intent::Answer(_) | Intent::PlayTurns(_) | Intent::LogGame(_) | Intent::Intervene(_)),
        );
        let news = self.carry_out(intent)?;
        // One step undone and done otherwise is a slip put right, and no loss to speak of.
        let set_aside = (takes_steps && undone > 1).then(|| {
            format!(
                "The {} that you had undone are set aside in the file, as another line of play.",
                counted(undone, "step")
            )
        });
        Ok([news, set_aside].into_iter().flatten().reduce(|one, two| format!("{one} {two}")))
    }

    fn carry_out(&mut self, intent: Intent) -> Result<Option<String>> {
        match intent {
            Intent::Answer(answers) => self.answered(&answers, |session| session.answer(&answers))?,
            Intent::PlayTurns(turns) => self.change(|session| session.play_turns(turns))?,
            Intent::LogGame(game) => {
                self.change(|session| session.log_game(*game))?;
                self.game.clear();
            }
            Intent::Intervene(change) => {
                let form = self.cache.form.cleared();
                let story = self.change(|session| session.umpire(*change))?;
                self.cache.form = form;
                return Ok(Some(story));
            }
            Intent::Undo => self.change(|session| session.undo(1))?,
            Intent::Redo => self.change(|session| session.redo(1))?,
            Intent::PlayOnFrom(turn) => {
                self.session.play_on_from(turn, "")?;
                self.refresh()?;
                self.go_to_play();
                return Ok(Some("This is a what-if. The war as it went is kept, under Timeline.".to_owned()));
            }
            Intent::SwitchTo(branch) => {
                self.session.switch_to(&branch.0.to_string())?;
                self.refresh()?;
                self.show_turn(None)?
            }
            Intent::AddNote(subject, text, photographs) => {
                self.session.add_note(subject, &text, photographs).and_then(|()| self.refresh())?
            }
            Intent::ChangeNote(note, text) => {
                self.session.change_note(note, text.as_deref()).and_then(|()| self.refresh())?
            }
            Intent::Rewrite(sentences) => {
                self.session.rewrite(&sentences)?;
                self.reader.end_rewriting();
                self.refresh()?
            }
            Intent::Show(Tab::Timeline) => self.show_turn(None)?,
            Intent::Show(tab) => (self.tab, self.page) = (tab, TabPage::Usual),
            Intent::ShowTurn(turn) => self.show_turn(Some(turn))?,
            Intent::ShowBattle(battle) => self.show_battle(battle)?,
            Intent::ShowUnit(unit) => {
                let service = self.session.services()?.into_iter().find(|service| service.id == unit);
                (self.tab, self.page) =
                    (Tab::Armies, service.map_or(TabPage::Usual, |service| TabPage::Service(Box::new(service))));
            }
            Intent::ShowStory => self.story = Some(self.session.story()?),
            Intent::ListBattles => (self.tab, self.page) = (Tab::Battles, TabPage::BattleList),
            _ => self.go_to_play(),
        }
        Ok(None)
    }

    pub(super) fn answered(&mut self, answers: &[Answer], work: impl FnOnce(&mut Session) -> Result<()>) -> Result<()> {
        let battle = self.cache.engagement.is_some().then(|| self.session.view().next_battle());
        self.change(work)?;
        // A battle that the player has not watched is shown before the campaign goes on.
        let is_settled = |battle: &BattleNumber| battle.0 <= self.session.view().battles;
        match battle.filter(is_settled) {
            Some(battle) if !matches!(answers, [Answer::Accept | Answer::Result(_)]) => self.show_battle(battle),
            _ => Ok(()),
        }
    }

    fn refresh(&mut self) -> Result<()> {
        (self.cache, self.notes) = (StepCache::of(&self.session)?, self.session.notes()?);
        self.reader.forget_finds();
        Ok(())
    }

    /// The screen follows play into and out of a battle, and otherwise stays where the player put it.
    fn change<T>(&mut self, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        let (depth, was_in_battle, selected) =
            (self.session.undoable(), self.cache.engagement.is_some(), self.cache.selected);
        let done = work(&mut self.session);
        if self.session.undoable() != depth {
            self.refresh()?;
            // A formation that has squares left stays in hand.
            let can_go_on = |id: &FormationId| {
                self.cache.orders.iter().any(|order| matches!(order, Order::March { formation, .. } if formation == id))
            };
            self.cache.selected = self.cache.selected.or(selected.filter(can_go_on));
            match self.page {
                _ if self.tab == Tab::Umpire => {}
                TabPage::History(_) => self.show_turn(None)?,
                TabPage::Service(_) => self.page = TabPage::Usual,
                TabPage::Replay(_) => self.go_to_play(),
                _ if was_in_battle || self.cache.engagement.is_some() => self.go_to_play(),
                _ => {}
            }
        }
        done
    }

    fn show_battle(&mut self, battle: BattleNumber) -> Result<()> {
        (self.page, self.tab) =
            (TabPage::Replay(Box::new(Replay::new(self.session.battle_record(battle)?))), Tab::Battles);
        Ok(())
    }

    fn show_turn(&mut self, turn: Option<Turn>) -> Result<()> {
        (self.page, self.tab) = (TabPage::History(Box::new(History::at(&self.session, turn)?)), Tab::Timeline);
        Ok(())
    }
}
