//! What sentences know of a battle, and what they do to one.

use super::state::{BattleNote, Boon};
use crate::engine::battle::{BattleResult, Outcome, Post};
use crate::engine::campaign::clerk::Clerk;
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::state::Moment;
use crate::engine::campaign::{FormationId, Holder, HolderKind, SideId, Situation, Viewer};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::Strength;

/// Beyond this, modifiers add nothing to each other.
const MOST_MODIFIER: i8 = 9;

impl Muster {
    /// Whether a side, or a formation, fights on one side of it.
    pub fn has(&self, role: Role, who: Holder) -> bool {
        match who {
            Holder::Side(side) => self.sides[role] == Some(side),
            Holder::Formation(formation) => self.formations[role].contains(&formation),
            Holder::War | Holder::Place(_) | Holder::Unit(_) => false,
        }
    }

    fn grant(&mut self, role: Role, boon: &Boon, now: Situation) {
        let rules = &now.war.rules;
        let terms = &mut self.engagement.terms.sides[role];
        match boon {
            Boon::Modifier(add) => terms.modifier = (terms.modifier + add).clamp(-MOST_MODIFIER, MOST_MODIFIER),
            Boon::Word(word) => terms.words.extend((!terms.words.contains(word)).then(|| word.clone())),
            Boon::Lent(units) => {
                units.iter().filter_map(|unit| unit.under(rules)).for_each(|unit| self.lend(role, unit))
            }
            Boon::Withheld(units) => {
                for index in
                    self.troops(role).into_iter().rev().take(self.spare_troops(role, rules).min((*units).into()))
                {
                    self.stand_down(role, index);
                }
            }
            Boon::Late { units, turn } => {
                terms.posts.resize(self.engagement.forces[role].units.len(), Post::default());
                let late: Vec<usize> = self
                    .troops(role)
                    .into_iter()
                    .rev()
                    .take(self.spare_troops(role, rules).min((*units).into()))
                    .collect();
                late.into_iter().for_each(|index| self.engagement.terms.sides[role].posts[index].arrives = *turn);
            }
        }
    }
}

impl Situation<'_> {
    /// The tallies of a unit or a general that belong on a roster, as its columns.
    pub fn ratings(self, viewer: Viewer, member: &crate::engine::campaign::Member) -> Vec<(String, String)> {
        let kind = if member.unit.is_general() { HolderKind::General } else { HolderKind::Unit };
        let holder = Holder::Unit(member.id);
        let tallies = self.design().rulebook.tallies.iter();
        let shown = tallies.filter(|tally| tally.of == kind && !tally.is_quiet && self.may_know(viewer, tally, holder));
        shown.map(|tally| (tally.name.clone(), self.tally(tally, holder).to_string())).collect()
    }

    pub(super) fn shape_by_sentences(self, muster: &mut Muster) {
        for role in Role::BOTH {
            // Both sides see the rosters, so they show only what the enemy may know.
            let viewer = Viewer::Side(muster.sides[role.other()].unwrap_or_default());
            for index in 0..muster.engagement.forces[role].units.len() {
                let Some((formation, place)) = muster.origin(role, index) else { continue };
                muster.engagement.forces[role].units[index]
                    .notes
                    .extend(self.ratings(viewer, &self.state[formation].members[place]));
            }
            let waiting = muster.preparation.as_ref().map_or(&self.state.sentences.boons, |kept| &kept.boons).clone();
            let boons = waiting.iter().filter(|waiting| muster.has(role, waiting.0));
            let mut boons: Vec<&Boon> = boons.map(|waiting| &waiting.1).collect();
            // Those who come late are counted off when the rest are known.
            boons.sort_by_key(|boon| (matches!(boon, Boon::Late { .. }), matches!(boon, Boon::Lent(_))));
            boons.into_iter().for_each(|boon| muster.grant(role, boon, self));
        }
    }

    /// Whether the battle that is due has had its moment. The umpire may have put another in its place.
    pub(super) fn is_prepared(self, muster: &Muster) -> bool {
        muster.preparation.is_some()
            || muster.engagement.terms.is_at_sea
            || self.state.sentences.pending().is_some_and(|note| {
                let is_same_attack = note.formations.attacker.first() == muster.formations.attacker.first();
                note.sides == muster.sides && note.place == muster.place && is_same_attack
            })
    }

    pub fn notes_battles(self) -> bool {
        self.design().rulebook.is_written() || self.design().muster.is_used()
    }
}

impl Clerk<'_> {
    /// Takes the place of any that was noted and never fought.
    pub fn note_battle(&mut self, note: BattleNote) {
        let battles = &mut self.state.sentences.battles;
        battles.pop_if(|last| last.result.is_none());
        battles.push(note);
    }

    pub(super) fn prepare(&mut self) {
        if let Some(Muster { sides, formations, place, .. }) = self.now().muster() {
            self.note_battle(BattleNote { sides, formations, place, ..BattleNote::default() });
            self.announce(Moment::BeforeBattle);
        }
    }

    pub fn count_win(&mut self, sides: Pair<Option<SideId>>, result: BattleResult) {
        if let Some(winner) = result.winner().and_then(|role| sides[role]) {
            self.state.wins[winner] += 1;
        }
    }

    /// `losses` are those of its formations and units, in their own strength.
    pub fn note_result(&mut self, muster: &Muster, outcome: &Outcome, mut losses: Vec<(Holder, Strength)>) {
        let result = outcome.verdict.result;
        self.count_win(muster.sides, result);
        if !self.now().notes_battles() {
            return;
        }
        if muster.preparation.is_none() && !muster.engagement.terms.is_at_sea {
            self.state
                .sentences
                .boons
                .retain(|waiting| !Role::BOTH.into_iter().any(|role| muster.has(role, waiting.0)));
        }
        let of_side =
            |role: Role| Some((Holder::Side(muster.sides[role]?), muster.engagement.lost(&outcome.remains, role)));
        losses.extend(Role::BOTH.into_iter().filter_map(of_side));
        let members =
            muster.origins.iter().flatten().map(|&(id, index): &(FormationId, usize)| &self.state[id].members[index]);
        let fallen = members.filter(|member| !member.is_fit()).map(|member| member.id).collect();
        let Muster { sides, formations, place, .. } = muster;
        let formations = formations.clone();
        self.note_battle(BattleNote {
            sides: *sides,
            formations,
            place: *place,
            benched: Vec::new(),
            result: Some(result),
            losses,
            fallen,
        });
        self.announce(Moment::Fought);
    }
}
