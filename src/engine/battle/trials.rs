//! The single dice of a battle that are neither blows nor morale.

use super::task::BattleTask;
use super::veil::Veil;
use super::{Battle, BattleState, Fact, Trial, Venue};
use crate::engine::dice::{Die, Face};
use crate::engine::game::{Role, Sink};

impl Battle {
    pub(super) fn trial_die(&self, trial: Trial) -> Die {
        match trial {
            Trial::Ammunition(unit) => self.unit_type(unit).ammunition_die.unwrap_or(Die::D6),
            _ => Die::D6,
        }
    }

    /// The least face that passes, for a trial that can be passed or failed.
    pub fn trial_need(&self, trial: Trial) -> Option<u8> {
        match trial {
            Trial::Weather | Trial::Ammunition(_) | Trial::Return => None,
            Trial::Orders(_) => self.rules.command.map(|command| command.need),
            Trial::Going(Some(unit)) => self.unit_type(unit).bogs.as_ref().map(|bogs| bogs.need),
            Trial::Going(None) => self.rules.types.iter().find_map(|kind| Some(kind.bogs.as_ref()?.need)),
            Trial::Spot(_) => self.rules.hiding.as_ref().map(|hiding| hiding.spotted_on),
            Trial::Evade(units) => self.unit_type(units.defender).evades_on,
        }
    }

    /// Whether a trial that was planned still has any point.
    pub(super) fn is_due(&self, state: &BattleState, trial: Trial) -> bool {
        match trial {
            Trial::Spot(Some(units)) => state[units.defender].veil == Veil::Hidden,
            Trial::Evade(units) => {
                let has_way = |from| self.can_retreat(state, units.defender, from);
                !state.is_engaged(units.defender)
                    && (self.venue != Venue::Board || state[units.attacker].at.is_some_and(has_way))
            }
            _ => true,
        }
    }

    pub(super) fn settle_trial(
        &self,
        state: &mut BattleState,
        side: Role,
        trial: Trial,
        face: Face,
        facts: &mut impl Sink<Fact>,
    ) {
        let need = self.trial_need(trial);
        facts.note(Fact::Tried { side, trial, face, need });
        match (trial, need.is_some_and(|need| face.0 >= need)) {
            (Trial::Weather, _) => {
                state.weather = self.rules.weather.iter().position(|row| row.on.contains(&face)).map(|row| row as u8);
            }
            (Trial::Ammunition(unit), _) => state[unit].ammunition = Some(face.0),
            (Trial::Return, _) => self.bring_back(state, side, face, facts),
            (Trial::Orders(Some(unit)) | Trial::Going(Some(unit)), false) => {
                let end = state.agenda.iter().rposition(|task| *task == BattleTask::Continue(unit));
                state.agenda.truncate(end.unwrap_or(state.agenda.len()));
            }
            (Trial::Spot(Some(units)), true) => self.reveal(state, units.defender, facts),
            (Trial::Evade(units), true) => {
                self.call_off_charge(state);
                state.plan([BattleTask::Retreat {
                    unit: units.defender,
                    from: state[units.attacker].at,
                    until_clear: false,
                }]);
            }
            _ => {}
        }
        self.proceed(state, facts);
    }
}
