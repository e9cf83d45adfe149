//! Runs a war's agenda: what it asks, which answers it takes, and all that follows from one.

use super::clerk::{Clerk, Work};
use super::due::Refusal;
use super::mustered::Muster;
use super::registry::work_of;
use super::state::{Moment, Task, TurnTask};
use super::{
    Due, Entry, Event, FightMode, Input, MarchTask, Meeting, Order, Report, RuleAsk, SideId, Situation, TrackTask,
    UnitId, Viewer, War, WarState,
};
use super::{FormationId, Intelligence};
use crate::engine::battle::{Engagement, Outcome};
use crate::engine::dice::Face;
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::game::{Game, Need, Pair, Sink};

impl<'a> Situation<'a> {
    fn in_hand(self) -> &'a dyn Work {
        // An agenda always ends with the next turn, or with the end of the war.
        self.state.agenda.last().map_or(&TurnTask::Next, work_of)
    }

    pub fn due(self) -> Due {
        let question = self.state.fog.due.or_else(|| self.in_hand().question(self));
        debug_assert!(question.is_some(), "the war rests at {:?}, which asks nothing", self.in_hand());
        question.unwrap_or(Due::Over { winner: None })
    }

    /// The orders that answer what is due; before the first die, those that rearrange the armies.
    pub fn orders(self) -> Vec<Order> {
        let mut orders = Vec::new();
        self.in_hand().candidates(self, &mut orders);
        let is_vouched_for = self.in_hand().accepts_all_candidates();
        orders.retain(|&order| if is_vouched_for { self.objections(order) } else { self.allows(order) }.is_ok());
        orders.extend(self.users().into_iter().flat_map(|side| self.uses(side)));
        orders
    }

    pub fn users(self) -> Vec<SideId> {
        self.in_hand().users(self)
    }

    /// Whether an order is a use that leaves the question in hand still to be answered.
    fn is_aside(self, order: Order) -> bool {
        order.is_use() && !self.users().is_empty()
    }

    /// The battle of a chain or a track that is due, or whose outcome is being settled.
    pub fn meeting_in_hand(self) -> Option<&'a Meeting> {
        let on_track = self.state.agenda.iter().rev().find_map(|task| match task {
            Task::Track(TrackTask::Battle { meeting, .. } | TrackTask::Aftermath { meeting, .. }) => Some(*meeting),
            _ => None,
        });
        let index = if self.design().chain().is_some() { self.state.chain.stage_index() } else { on_track };
        self.design().meetings().get(index?).map(|meeting| meeting.1)
    }

    /// The one statement of which orders are legal, with the reason for each that is not.
    pub fn allows(self, order: Order) -> Result<(), Refusal> {
        if self.is_aside(order) {
            let is_offered = self.users().into_iter().any(|side| self.uses(side).any(|offered| offered == order));
            return if is_offered { Ok(()) } else { Err(Refusal::NotNow) };
        }

        if let Some((formation, to)) = order.movement() {
            match self.state[formation].place().filter(|_| !self.state[formation].is_garrison()) {
                None => return Err(Refusal::NotInTheField(formation)),
                Some(from) if from == to => return Err(Refusal::AlreadyThere(formation, to)),
                Some(_) => {}
            }
        }
        self.in_hand().accepts(order, self)?;
        self.objections(order)
    }

    /// What the war's mechanisms have against an order.
    pub fn objections(self, order: Order) -> Result<(), Refusal> {
        self.war.mechanisms.iter().try_for_each(|mechanism| mechanism.forbid(order, self))
    }

    /// The battle that is due.
    pub fn muster(self) -> Option<Muster> {
        self.in_hand().muster(self).map(|muster| self.shaped(muster))
    }

    pub fn shaped(self, mut muster: Muster) -> Muster {
        let is_at_sea = muster.engagement.terms.is_at_sea;
        // A war's own rules are about its armies.
        for mechanism in self.war.mechanisms.iter().filter(|_| !is_at_sea) {
            mechanism.shape(&mut muster, self);
        }
        muster
    }
}

impl Clerk<'_> {
    fn do_next_task(&mut self, input: Input) -> Result<()> {
        let task = self.state.agenda.pop().ok_or_else(|| Fault::broken("the war has nothing left to do"))?;
        work_of(&task).carry_out(self, input)
    }

    /// Does all that needs no answer from anyone.
    pub fn proceed(&mut self) -> Result<()> {
        loop {
            if self.now().in_hand().question(self.now()).is_none() {
                self.do_next_task(Input::None)?;
                continue;
            }
            let planned = self.state.agenda.len();
            self.announce(Moment::Pause);
            if self.state.agenda.len() == planned {
                if !matches!(
                    self.state.agenda.last(),
                    Some(Task::Sentences(_) | Task::Musters(_) | Task::Replacements(_))
                ) {
                    self.state.sentences.effort = 0;
                }
                return Ok(());
            }
        }
    }

    /// A face of the die that is due, or an order that is allowed. For a draw, the face is the place of a card among
    /// those that are left.
    pub fn answer(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Order(order) if self.now().is_aside(order) => {
                // The side may then have nothing left to do.
                if let Some(&Task::March(MarchTask::Orders(side))) = self.state.agenda.last() {
                    self.state.agenda.pop();
                    self.plan([Task::March(MarchTask::GoOn(side))]);
                }
                self.begin_use(order)?
            }
            _ => self.do_next_task(input)?,
        }
        self.proceed()
    }

    /// Records the battle that was due, and all that follows from it.
    pub fn settle(&mut self, outcome: Outcome, mode: FightMode) -> Result<()> {
        self.settle_by(mode, |_| outcome)
    }

    /// For a caller that must see the battle before it can say how it ended.
    pub fn settle_by(&mut self, mode: FightMode, fight: impl FnOnce(&Engagement) -> Outcome) -> Result<()> {
        let Some(muster) = self.now().muster() else { refuse!("No battle is due.") };
        let outcome = fight(&muster.engagement);
        let task = self.state.agenda.pop();
        if let Some(Task::Contact(super::ContactTask::Fight(index))) = task {
            self.keep_result(index, muster, outcome, mode);
        } else {
            self.note_report(&muster, &outcome, mode, muster.units(self.state));
            // What the theatre plans here comes after all that the losses bring about.
            task.iter().try_for_each(|task| work_of(task).carry_out(self, Input::Battle(outcome.verdict.result)))?;
            self.reckon(&muster, &outcome);
        }
        self.proceed()
    }

    pub fn note_report(&mut self, muster: &Muster, outcome: &Outcome, mode: FightMode, units: Vec<Option<UnitId>>) {
        let report = Report {
            number: self.state.next_battle(),
            place: muster.place,
            mode,
            engagement: muster.engagement.clone(),
            outcome: outcome.clone(),
            units,
            is_corrected: false,
        };
        self.state.log.retire_number(report.number, self.state.battles);
        let event = Event::Battle(Box::new(report));
        let winner = outcome.verdict.result.winner().map(|role| muster.engagement.forces[role].banner.name.clone());
        for side in self.now().audience_of(&event).left_out {
            self.inform(side, Intelligence::Rumour { battle: muster.engagement.name.clone(), winner: winner.clone() });
        }
        self.note(event);
        self.state.battles += 1;
    }

    pub fn reckon(&mut self, muster: &Muster, outcome: &Outcome) {
        let losses = self.take_losses(muster, outcome);
        self.note_result(muster, outcome, losses);
    }
}

impl War {
    pub fn clerk<'a>(&'a self, state: &'a mut WarState, diary: &'a mut dyn Sink<Entry>) -> Clerk<'a> {
        Clerk { war: self, state, diary }
    }

    fn take_legal(&self, state: &mut WarState, input: Input, diary: &mut dyn Sink<Entry>) {
        let taken = self.clerk(state, diary).answer(input);
        debug_assert_eq!(taken, Ok(()));
    }
}

impl Game for War {
    type Player = Viewer;
    /// A battle between these sides, for `Clerk::settle`.
    type Subgame = Pair<SideId>;
    type State = WarState;
    type Choice = Order;
    type Fact = Entry;

    fn need(&self, state: &WarState) -> Need<Viewer, Pair<SideId>> {
        match self.at(state).due() {
            Due::Throw { side, die, .. } => Need::Throw(Viewer::Side(side), die),
            Due::Draw(die) => Need::Throw(Viewer::Umpire, die),
            Due::Rule { side, asks } => match (side.map_or(Viewer::Umpire, Viewer::Side), asks) {
                (asked, RuleAsk::Die { die, .. } | RuleAsk::Card(die)) => Need::Throw(asked, die),
                (asked, RuleAsk::Choice | RuleAsk::Notice) => Need::Choice(asked),
            },
            Due::Attack { side }
            | Due::March { side, .. }
            | Due::Retreat { side, .. }
            | Due::Allot { side, .. }
            | Due::Stance { side, .. }
            | Due::Recruit { side } => Need::Choice(Viewer::Side(side)),
            Due::Battles => Need::Choice(Viewer::Umpire),
            // In a book of battles the first seat is the attacker's.
            Due::Battle(sides) => Need::Subgame(sides.unwrap_or(Pair::new(SideId::at(0), SideId::at(1)))),
            Due::Others(_) | Due::Arrangement | Due::Over { .. } => Need::Nothing,
        }
    }

    fn choices(&self, state: &WarState, choices: &mut Vec<Order>) {
        choices.append(&mut self.at(state).orders());
    }

    fn choose(&self, state: &mut WarState, order: Order, diary: &mut impl Sink<Entry>) {
        self.take_legal(state, Input::Order(order), diary);
    }

    fn throw(&self, state: &mut WarState, face: Face, diary: &mut impl Sink<Entry>) {
        self.take_legal(state, Input::Die(face), diary);
    }
}

impl Order {
    /// The formation that it is given to.
    pub fn formation(self, state: &WarState) -> Option<FormationId> {
        match self {
            Order::Head { formation, .. }
            | Order::Dummy { formation, .. }
            | Order::Hold(formation)
            | Order::Force(formation)
            | Order::Depot(formation)
            | Order::Merge { formation, .. } => Some(formation),
            Order::Detach { unit, .. } | Order::Transfer { unit, .. } | Order::Garrison(unit) => {
                state.locate(unit).map(|(formation, _)| formation)
            }
            _ => self.movement().map(|(formation, _)| formation),
        }
    }
}
