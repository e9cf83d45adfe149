//! Takes a script through its conditions and its actions, stopping for each die, card and choice.

use super::state::{Performance, SentenceTask, Topic};
use crate::engine::campaign::clerk::Clerk;
use crate::engine::campaign::state::Task;
use crate::engine::campaign::{
    Action, Condition, Deed, Due, Holder, Input, Order, RuleAsk, RuleKey, Rulebook, Script, Situation,
};
use crate::engine::dice::Die;
use crate::engine::fault::{Result, refuse};

/// So many actions, with no move or battle between them, are taken for a loop.
const MOST_EFFORT: u32 = 200_000;

#[derive(Clone, Copy)]
pub enum ScriptStep<'a> {
    Test(&'a Condition),
    Begin,
    Act(&'a Action),
}

/// The next of some dice, when so many have been thrown.
pub fn next_die(dice: impl Iterator<Item = Die>, thrown: usize) -> Option<RuleAsk> {
    let mut left = dice.skip(thrown);
    left.next().map(|die| RuleAsk::Die { die, has_more: left.next().is_some() })
}

impl From<SentenceTask> for Task {
    fn from(task: SentenceTask) -> Self {
        Task::Sentences(Box::new(task))
    }
}

impl From<Performance> for Task {
    fn from(performance: Performance) -> Self {
        SentenceTask::Perform(performance).into()
    }
}

impl Performance {
    /// `None` when it is finished, or has been taken out of the rules.
    pub fn in_hand<'a>(&self, book: &'a Rulebook) -> Option<(&'a Script, ScriptStep<'a>)> {
        let script = book.script(self.script)?;
        let step = match self.step.checked_sub(script.conditions.len()) {
            None => ScriptStep::Test(&script.conditions[self.step]),
            Some(0) => ScriptStep::Begin,
            Some(number) => ScriptStep::Act(script.actions.get(number - 1)?),
        };
        Some((script, step))
    }

    /// Whom the step in hand is about.
    pub fn target(&self, now: Situation) -> Option<Topic> {
        let on =
            if let (_, ScriptStep::Act(action)) = self.in_hand(&now.design().rulebook)? { action.on } else { None };
        Some(now.reckoner(self.topic).reach(on)?.topic)
    }

    /// The options of the choice in hand that may be taken, each with its place in the list.
    pub fn options<'a>(&self, now: Situation<'a>) -> Vec<(usize, &'a (String, RuleKey))> {
        let (Some((_, ScriptStep::Act(Action { deed: Deed::Choose(options), .. }))), Some(target)) =
            (self.in_hand(&now.design().rulebook), self.target(now))
        else {
            return Vec::new();
        };
        let is_open = |key| {
            now.design().rulebook.script(key).is_some_and(|script| now.reckoner(target).may_hold(&script.conditions))
        };
        options.iter().enumerate().filter(|(_, option)| is_open(option.1)).collect()
    }

    pub(super) fn question(&self, now: Situation) -> Option<Due> {
        let book = &now.design().rulebook;
        let thrown = self.faces.len();
        let asks = match self.in_hand(&now.design().rulebook)?.1 {
            ScriptStep::Test(condition) => next_die(condition.dice(), thrown),
            ScriptStep::Begin => None,
            ScriptStep::Act(action) => match &action.deed {
                Deed::Table(table) => next_die(book.table(*table)?.dice.dice(), thrown),
                Deed::Draw(deck) => {
                    let left = now.cards_left(book.deck(*deck)?).len();
                    (left > 0 && thrown == 0).then_some(RuleAsk::Card(Die(left as u8)))
                }
                Deed::Choose(_) => (self.options(now).len() > 1).then_some(RuleAsk::Choice),
                // It is for whoever is at the keyboard, though the computer has the side.
                Deed::Ask(_) => return self.target(now).map(|_| Due::Rule { side: None, asks: RuleAsk::Notice }),
                deed => next_die(deed.amounts().flat_map(|amount| amount.dice()), thrown),
            },
        }?;
        Some(Due::Rule { side: now.reckoner(self.target(now)?).side(), asks })
    }
}

impl Clerk<'_> {
    pub(super) fn perform(&mut self, mut run: Performance, input: Input) -> Result<()> {
        let mut order = None;
        match input {
            Input::Die(face) => run.faces.push(face),
            Input::Order(given) => order = Some(given),
            Input::None | Input::Battle(_) => {}
        }
        while let Some((script, step)) = run.in_hand(&self.design().rulebook) {
            if order.is_none() && run.question(self.now()).is_some() {
                self.plan([run.into()]);
                break;
            }
            match step {
                ScriptStep::Test(condition) if run.is_chosen && !condition.is_diced() => {}
                ScriptStep::Test(condition) if self.now().reckoner(run.topic).holds(condition, &run.faces) => {
                    run.earlier_faces.append(&mut run.faces);
                }
                ScriptStep::Test(_) => break,
                ScriptStep::Begin if run.is_chosen || script.is_shorthand() => {}
                ScriptStep::Begin => self.count_firing(run.script, run.topic.subject),
                ScriptStep::Act(action) => return self.take_step(run, script, action, order),
            }
            run.step += 1;
        }
        Ok(())
    }

    /// The rest of the script waits under whatever this action plans.
    fn take_step(&mut self, run: Performance, script: &Script, action: &Action, order: Option<Order>) -> Result<()> {
        self.state.sentences.effort += 1;
        if self.state.sentences.effort > MOST_EFFORT {
            refuse!(
                "“{}” is caught in a loop: after {} effects it had still not ended. Nothing was changed. Change the rule so \
                 that it stops, with the umpire’s hand or in the designer.",
                script.cause,
                crate::engine::text::grouped(MOST_EFFORT.into())
            );
        }
        if run.step < script.conditions.len() + script.actions.len() {
            self.plan([Performance { step: run.step + 1, faces: Vec::new(), ..run.clone() }.into()]);
        }
        if let Deed::Choose(_) = action.deed {
            let chosen = run
                .options(self.now())
                .into_iter()
                .find(|&(index, _)| order.is_none_or(|order| order == Order::Choose(index)))
                .map(|(_, option)| option.1);

            if let Some((option, topic)) = chosen.zip(run.target(self.now())) {
                self.count_firing(option, topic.subject);
                self.plan([Performance { is_chosen: true, ..Performance::of(option, topic) }.into()]);
            }
            return Ok(());
        }
        self.act(&run, script, action)
    }

    pub(super) fn count_firing(&mut self, script: RuleKey, subject: Holder) {
        let turn = self.state.turn;
        let memory = &mut self.state.sentences;
        let times = memory.times_fired.entry(script).or_default();
        *times = times.saturating_add(1);
        if self.war.design.rulebook.sentence(script).is_some_and(|one| one.once.is_some() || one.is_asked()) {
            memory.note_firing(script, subject, turn);
        }
    }
}
