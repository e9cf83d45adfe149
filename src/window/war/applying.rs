//! What each intent does to an open campaign, and where it leaves the screen.

use super::history::History;
use super::tallies::Ledger;
use super::{StepCache, TabPage, WarScreen};
use crate::app::session::{Session, UmpireChange};
use crate::engine::campaign::Viewer;
use crate::engine::campaign::{BattleNumber, Effect, FormationId, Order, Turn};
use crate::engine::fault::{Result, refuse};
use crate::engine::play::Answer;
use crate::engine::text::counted;
use crate::engine::view::Seat;
use crate::present::prose::OwnPhrases;
use crate::window::battle::Replay;
use crate::window::intent::{JournalIntent, PlayIntent, Show};
use crate::window::tab::Tab;

impl WarScreen {
    pub(super) fn go_to_play(&mut self) {
        self.tab = if self.cache.engagement.is_some() { Tab::Battles } else { self.tabs()[0] };
        self.page = TabPage::Usual;
    }

    /// Returns anything that the player should be told.
    pub fn play(&mut self, context: &egui::Context, intent: PlayIntent) -> Result<Option<String>> {
        if self.thinking.is_some() {
            if !matches!(intent, PlayIntent::StopThinking | PlayIntent::Undo) {
                refuse!("The computer is thinking. Wait for it, or stop it.");
            }
            self.thinking = None;
            return Ok(None);
        }
        let undone = self.session.redoable();
        let may_set_aside = !matches!(intent, PlayIntent::Redo | PlayIntent::PlayOnFrom(_) | PlayIntent::SwitchTo(_));
        let news = self.carry_out(context, intent)?;
        // One step undone and done otherwise is a slip put right, and no loss to speak of.
        let set_aside = (may_set_aside && undone > 1 && self.session.redoable() == 0).then(|| {
            format!(
                "The {} that you had undone are set aside in the file, as another line of play.",
                counted(undone, "step")
            )
        });
        Ok([news, set_aside].into_iter().flatten().reduce(|one, two| format!("{one} {two}")))
    }

    fn carry_out(&mut self, context: &egui::Context, intent: PlayIntent) -> Result<Option<String>> {
        let wakes_a_thinker = |answer: &Answer| {
            matches!(answer, Answer::Command { seat: Seat::Strong, .. } | Answer::Seat { seat: Seat::Strong, .. })
        };
        let may_be_slow = self.session.view().has_a_thinker();
        match intent {
            PlayIntent::Answer(answers) if may_be_slow || answers.iter().any(wakes_a_thinker) => {
                self.think(context, answers, 0)
            }
            PlayIntent::Answer(answers) => self.answered(&answers, |session| session.answer(&answers))?,
            PlayIntent::PlayTurns(turns) if may_be_slow => self.think(context, vec![Answer::ComputerTurn], turns - 1),
            PlayIntent::PlayTurns(turns) => self.change(|session| session.play_turns(turns))?,
            PlayIntent::Remark(remark) => self.change(|session| session.remark(remark))?,
            PlayIntent::LogGame(game) => {
                self.change(|session| session.log_game(*game))?;
                self.game.clear();
            }
            PlayIntent::Club(change) => {
                self.change(|session| session.change_club(*change))?;
                self.game.clear();
            }
            PlayIntent::Post(message) => {
                self.change(|session| session.accept(session.read_post(&message, None)?))?;
                self.inbox.clear();
                self.is_inbox_open = false;
            }
            PlayIntent::Umpire(change) => {
                let is_a_throw = matches!(*change, UmpireChange::Effect(Effect::Consult { .. }));
                let form = self.cache.form.cleared();
                let story = self.change(|session| session.umpire(*change))?;
                self.cache.form = form;
                if is_a_throw {
                    self.go_to_play();
                }
                return Ok(Some(story));
            }
            PlayIntent::Undo => self.change(|session| session.undo(1))?,
            PlayIntent::Redo => self.change(|session| session.redo(1))?,
            PlayIntent::PlayOnFrom(turn) => {
                self.session.play_on_from(turn, "")?;
                self.refresh()?;
                self.go_to_play();
                return Ok(Some("This is a what-if. The war as it went is kept, under Timeline.".to_owned()));
            }
            PlayIntent::SwitchTo(branch) => {
                self.session.switch_to(&branch.0.to_string())?;
                self.refresh()?;
                self.show_turn(None)?
            }
            // It finished before the click.
            PlayIntent::StopThinking => self.go_to_play(),
        }
        Ok(None)
    }

    pub fn write(&mut self, intent: JournalIntent) -> Result<()> {
        match intent {
            JournalIntent::AddNote(subject, text, photographs) => self.session.add_note(subject, &text, photographs)?,
            JournalIntent::ChangeNote(note, text) => self.session.change_note(note, text.as_deref())?,
            JournalIntent::Rewrite(sentences) => {
                self.session.rewrite(&sentences)?;
                self.reader.end_rewriting();
            }
        }
        self.refresh()
    }

    pub fn use_phrases(&mut self, phrases: OwnPhrases) -> Result<()> {
        self.session.phrases = phrases;
        self.refresh()
    }

    pub fn turn_to(&mut self, part: Show) -> Result<()> {
        match part {
            Show::Tab(Tab::Timeline) => self.show_turn(None)?,
            Show::Tab(tab) => self.open(tab, TabPage::Usual),
            Show::Turn(turn) => self.show_turn(Some(turn))?,
            Show::Battle(battle) => self.show_battle(battle)?,
            Show::Unit(unit) => {
                let service = self.session.services()?.into_iter().find(|service| service.id == unit);
                self.open(Tab::Armies, service.map_or(TabPage::Usual, |service| TabPage::Service(Box::new(service))));
            }
            Show::Story => self.story = Some(self.session.story()?),
            Show::Ledger(tally, holder) => self.ledger = Ledger::of(&self.session, tally, holder)?,
            Show::Inbox => self.is_inbox_open = true,
            Show::As(eyes) => self.look_through(eyes)?,
            Show::BattleList => self.open(Tab::Battles, TabPage::BattleList),
            Show::WhatIsDue => self.go_to_play(),
        }
        Ok(())
    }

    fn open(&mut self, tab: Tab, page: TabPage) {
        self.tab = tab;
        self.page = page;
    }

    pub(super) fn answered(&mut self, answers: &[Answer], work: impl FnOnce(&mut Session) -> Result<()>) -> Result<()> {
        let battle = self.cache.engagement.is_some().then(|| self.session.view().next_battle());
        self.change(work)?;
        // A battle that the player has not watched is shown before the campaign goes on.
        let is_settled = |battle: &BattleNumber| self.session.battle_record(*battle).is_ok();
        match battle.filter(is_settled) {
            Some(battle) if !matches!(answers, [Answer::Accept | Answer::Result(_)]) => self.show_battle(battle),
            _ => Ok(()),
        }
    }

    fn look_through(&mut self, eyes: Option<Viewer>) -> Result<()> {
        let view = self.session.view();
        let is_own = eyes.is_none_or(|viewer| view.plays_alone(viewer));
        if view.situation().is_foggy()
            && !is_own
            && !super::is_hosted(view)
            && !view.is_unattended()
            && self.tab != Tab::Orders
        {
            self.session.own_up("The fog was lifted.")?;
        }
        self.eyes = eyes;
        self.curtain = None;
        self.refresh()?;
        match &self.page {
            TabPage::History(history) => self.show_turn(Some(history.past.turn))?,
            _ => self.page = TabPage::Usual,
        }
        Ok(())
    }

    /// Draws the curtain when the screen passes to a player who may not see what the last one did.
    fn pass_the_screen(&mut self) {
        let last = self.session.view().viewer();
        let next = self.eyes.unwrap_or(self.session.next_to_look());
        if next == last {
            return;
        }
        self.session.look_as(next);
        let view = self.session.view();
        let is_friend = |side| matches!(last, Viewer::Side(other) if view.relations.are_friends(side, other));
        self.curtain = match next {
            Viewer::Side(side) if self.eyes.is_none() && !is_friend(side) && !view.plays_alone(next) => Some(side),
            _ => None,
        };
    }

    fn refresh(&mut self) -> Result<()> {
        self.pass_the_screen();
        (self.cache, self.notes) = (StepCache::of(&self.session)?, self.session.notes()?);
        self.reader.forget_finds();
        Ok(())
    }

    /// The screen follows play into and out of a battle, and otherwise stays where the player put it.
    fn change<T>(&mut self, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        let depth = self.session.undoable();
        let was_in_battle = self.cache.engagement.is_some();
        let selected = self.cache.selected;
        let turn = self.session.view().turn;
        let done = work(&mut self.session);
        if self.session.undoable() != depth {
            self.refresh()?;
            // A formation that has squares left stays in hand.
            let can_go_on = |id: &FormationId| {
                self.cache.orders.iter().any(|order| matches!(order, Order::March { formation, .. } if formation == id))
            };
            self.cache.selected =
                self.cache.selected.or(selected.filter(can_go_on).filter(|_| self.session.view().turn == turn));
            match self.page {
                _ if matches!(self.tab, Tab::Umpire | Tab::Orders) => {}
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
        self.page = TabPage::Replay(Box::new(Replay::new(self.session.battle_record(battle)?)));
        self.tab = Tab::Battles;
        Ok(())
    }

    fn show_turn(&mut self, turn: Option<Turn>) -> Result<()> {
        self.page = TabPage::History(Box::new(History::at(&self.session, turn)?));
        self.tab = Tab::Timeline;
        Ok(())
    }
}
