//! Who fights in a clash, and the battle that they make.

use super::state::{Clash, ClashKind, Contingent};
use crate::engine::battle::Post;
use crate::engine::battle::{Battle, Engagement, Venue};
use crate::engine::board::Compass;
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::{FormationId, FormationKind, SideId, Situation, WarState};
use crate::engine::game::{Pair, Role};

/// A column that comes round by another side of the field is there on this turn of the battle.
pub const FLANK_TURN: u16 = 2;
/// So many units in all are not worth trying on the board.
const SURE_TO_FIT: usize = 16;

impl WarState {
    /// Whether it has set out for a battle, or is pinned by one.
    pub fn is_engaged(&self, id: FormationId) -> bool {
        let is_pinned = |place| self.contact.find(place, self[id].kind == FormationKind::Fleet).is_some();
        self.contact.is_committed(id)
            || self[id].place().is_some_and(is_pinned) && !self.is_shut_in(id)
            || self.contact.clashes.iter().any(|clash| self.defenders(clash).contains(&id))
    }

    /// Those of its columns that the umpire, or a rule, has not taken elsewhere.
    pub fn columns<'a>(&'a self, clash: &'a Clash) -> impl Iterator<Item = &'a Contingent> {
        clash.columns.iter().filter(|column| {
            let own = &self[column.formation];
            own.has_troops() && own.place().is_some_and(|at| at == column.from || at == clash.place)
        })
    }

    pub fn attacking_side(&self, clash: &Clash) -> Option<SideId> {
        self.columns(clash).find(|column| !column.is_helping).map(|column| self[column.formation].side)
    }

    /// Those at the place who would fight. Any that have gone off to another battle do not.
    pub fn defenders(&self, clash: &Clash) -> Vec<FormationId> {
        let Some(side) = self.attacking_side(clash) else { return Vec::new() };
        let fights = |&id: &FormationId| match clash.kind {
            ClashKind::Field | ClashKind::Sally => self.bars_the_way(id, side),
            ClashKind::Storm => self.is_shut_in(id) && self[id].has_troops(),
            ClashKind::Sea => self.is_hostile_fleet(id, side),
        };
        let present = self.formation_ids().filter(|&id| self[id].place() == Some(clash.place));
        present.filter(fights).filter(|&id| !self.contact.is_committed(id)).collect()
    }

    /// Each side's formations, with its leader first. `None` if nobody is left to fight on one of them.
    pub fn parties(&self, clash: &Clash) -> Option<Pair<Vec<FormationId>>> {
        let mut parties = Pair::new(Vec::new(), self.defenders(clash));
        let leaders = Pair::new(self.attacking_side(clash)?, self[*parties.defender.first()?].side);
        for column in self.columns(clash) {
            if self.relations.are_friends(self[column.formation].side, leaders[column.role]) {
                parties[column.role].push(column.formation);
            }
        }
        Some(parties)
    }
}

impl Situation<'_> {
    /// Before the mechanisms have shaped it.
    pub fn muster_for(self, clash: &Clash) -> Option<Muster> {
        let (map, state, place) = (self.map()?, self.state, clash.place);
        let side_of = |column: &Contingent| (column.from != place).then(|| map.approach(column.from, place));
        let approach = state.columns(clash).next().and_then(side_of);
        let rules = self.war.rules_for(clash.is_at_sea());
        let own_ground =
            self.war.battlefields.grounds.get(place.index())?.entered_from(approach.unwrap_or(Compass::West));
        let ground = if clash.is_at_sea() { crate::engine::board::Ground::open(rules.board()) } else { own_ground };
        let mut muster = Muster::of(self, rules, state.parties(clash)?, ground, None)?;
        muster.set_at(map, state, place, approach);
        muster.preparation.clone_from(&clash.preparation);
        let name = &map.place(place).name;
        match clash.kind {
            ClashKind::Field => {}
            ClashKind::Sally => muster.engagement.name = format!("Sally from {name}"),
            ClashKind::Storm => {
                muster.engagement.name = format!("Storming of {name}");
                muster.engagement.man_the_walls(rules);
            }
            ClashKind::Sea => {
                muster.engagement.name = format!("Action off {name}");
                muster.engagement.terms.is_at_sea = true;
            }
        }
        for column in state.columns(clash) {
            // Those who sally come out behind the besiegers.
            let from = side_of(column).unwrap_or(approach.unwrap_or(Compass::West).turned(2));
            let is_flanking = clash.kind == ClashKind::Field && column.role == Role::Attacker && Some(from) != approach;
            match column.arrives {
                0 if is_flanking => muster.bring_late(column, FLANK_TURN, from),
                0 | 1 => {}
                turn => muster.bring_late(column, turn, from),
            }
        }
        muster.fit_the_field(rules);
        Some(muster)
    }
}

impl Muster {
    /// Formations that come together may be more than a battle can hold. The rest of the larger force then stand by.
    fn fit_the_field(&mut self, rules: &std::sync::Arc<crate::engine::rules::RuleSet>) {
        let is_combined = Role::BOTH.into_iter().any(|role| self.formations[role].len() > 1);
        let is_crowded = |engagement: &Engagement| {
            engagement.unit_count() > SURE_TO_FIT
                && Battle::new(rules.clone(), engagement.clone().into(), Venue::Board).is_err()
        };
        while is_combined && is_crowded(&self.engagement) {
            let [attackers, defenders] = Role::BOTH.map(|role| self.troops(role));
            let (role, troops) = if attackers.len() >= defenders.len() {
                (Role::Attacker, attackers)
            } else {
                (Role::Defender, defenders)
            };
            let spare = self.spare_troops(role, rules).min(troops.len().div_ceil(20));
            if spare == 0 {
                return;
            }
            for &index in troops.iter().rev().take(spare) {
                let origin = self.stand_down(role, index);
                self.unseen[role].extend(origin);
            }
        }
    }

    fn bring_late(&mut self, column: &Contingent, arrives: u16, from: Compass) {
        let count = self.engagement.forces[column.role].units.len();
        self.engagement.terms.sides[column.role].posts.resize(count, Post::default());
        for index in 0..count {
            if self.origin(column.role, index).is_some_and(|(formation, _)| formation == column.formation) {
                self.engagement.terms.sides[column.role].posts[index] = Post { at: None, arrives, from: Some(from) };
                let note = ("Arrives".to_owned(), format!("turn {arrives}, {}", from.name()));
                self.engagement.forces[column.role].units[index].notes.push(note);
            }
        }
    }
}
