//! How a battle's dice compare with what was to be expected.

use crate::engine::battle::{Engagement, Fact};
use crate::engine::combat::{Blow, Tested};
use crate::engine::dice::{Die, Face};
use crate::engine::game::{Pair, Role};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DiceTally {
    /// How often each face came up, from 1.
    pub faces: Vec<u32>,
    pub strikes: u32,
    pub hits: u32,
    pub expected_hits: f32,
    variance: f32,
    /// House rules have had it throw something other than a D6.
    has_other_dice: bool,
}

impl DiceTally {
    fn count(&mut self, face: Face) {
        let index = usize::from(face.0.saturating_sub(1));
        self.faces.resize(self.faces.len().max(index + 1).max(6), 0);
        self.faces[index] += 1;
        self.has_other_dice |= face.0 > Die::D6.0;
    }

    pub fn thrown(&self) -> u32 {
        self.faces.iter().sum()
    }

    pub fn summary(&self) -> String {
        if self.strikes == 0 {
            let pips: u32 = self.faces.iter().zip(1..).map(|(count, face)| count * face).sum();
            return match self.thrown() {
                0 => "No dice yet.".to_owned(),
                thrown if self.has_other_dice => format!("Its dice average {:.2}.", pips as f32 / thrown as f32),
                thrown => format!("Its dice average {:.2}, where 3.5 would be usual.", pips as f32 / thrown as f32),
            };
        }
        let deviations = (self.hits as f32 - self.expected_hits) / self.variance.sqrt().max(0.5);
        let luck = match deviations {
            2.0.. => "very lucky",
            1.0.. => "lucky",
            ..=-2.0 => "very unlucky",
            ..=-1.0 => "unlucky",
            _ => "about as expected",
        };
        format!(
            "{} of {} attack dice hit, where {:.1} would be usual: {luck}.",
            self.hits, self.strikes, self.expected_hits
        )
    }
}

pub fn dice_tally(engagement: &Engagement, facts: &[Fact]) -> Pair<DiceTally> {
    let mut tallies = Pair::<DiceTally>::default();
    let mut sides = Pair::each(|role| role);
    for fact in facts {
        match fact {
            Fact::Initiative(faces) => Role::BOTH.into_iter().for_each(|side| tallies[side].count(faces[side])),
            Fact::Fight { units, .. } => sides = Pair::each(|role| engagement.side_of(units[role])),
            Fact::Blow(Blow::Strike { by, face, score, .. }) => {
                let tally = &mut tallies[sides[*by]];
                let chance = score.chance();
                // The bars are for one kind of die, so a D12 is counted only as a hit or a miss.
                if score.die == Die::D6 {
                    tally.count(*face);
                }
                tally.strikes += 1;
                tally.hits += u32::from(score.hits(*face));
                tally.expected_hits += chance;
                tally.variance += chance * (1.0 - chance);
            }
            Fact::Blow(Blow::Total { by, face, score }) => {
                tallies[sides[*by]].count(*face);
                tallies[sides[*by]].has_other_dice |= score.die != Die::D6;
            }
            Fact::Blow(Blow::Settle { on, face, .. } | Blow::Save { on, face, .. }) => tallies[sides[*on]].count(*face),
            Fact::Blow(Blow::ThrowOff { faces }) => {
                Role::BOTH.into_iter().for_each(|role| tallies[sides[role]].count(faces[role]))
            }
            Fact::Morale { unit, tested: Tested::Die(face) } => tallies[engagement.side_of(*unit)].count(*face),
            Fact::Tried { side, face, .. } => tallies[*side].count(*face),
            Fact::Blow(Blow::GeneralRisked { on, faces, .. }) => {
                faces.iter().for_each(|&face| tallies[sides[*on]].count(face))
            }
            _ => {}
        }
    }
    tallies
}
