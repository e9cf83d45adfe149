//! A war on a map as one side's guide sees it: armies and prizes, ours and theirs, and the steps between them.

use smallvec::SmallVec;

use crate::engine::campaign::{
    CapitalRule, Formation, FormationId, FormationKind, MapDesign, Moves, PlaceId, Rank, Recovery, SideId, Situation,
    Status,
};

/// A larger war is seen a neighbourhood at a time.
pub(super) const MOST_ARMIES: usize = 16;
const MOST_PRIZES: usize = 24;
/// About how many turns walls hold out, and how many an army whose day is not yet known takes to come.
pub(super) const SIEGE_TURNS: f32 = 2.5;
const UNKNOWN_WAIT: f32 = 5.0;

#[derive(Clone, Copy)]
pub(super) struct SketchedArmy {
    pub id: FormationId,
    pub is_ours: bool,
    pub place: PlaceId,
    pub strength: f32,
    /// What it could make good.
    pub shortfall: f32,
    pub turns_a_step: f32,
    /// Turns until it can set out.
    pub wait: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holding {
    Ours,
    Theirs,
    Nobodys,
}

#[derive(Clone, Copy)]
pub(super) struct Prize<'a> {
    pub place: PlaceId,
    /// From every place.
    pub steps: &'a [u32],
    pub holding: Holding,
    /// Whose country it lies in.
    pub home: Holding,
    /// Its fall ends the war for the side whose country that is.
    pub is_decisive: bool,
    pub garrison: f32,
    /// Turns that its walls would hold a new besieger, and the present one.
    pub walls: f32,
    pub walls_left: f32,
}

#[derive(Clone)]
pub(super) struct WarSketch<'a> {
    pub map: &'a MapDesign,
    pub armies: SmallVec<[SketchedArmy; MOST_ARMIES]>,
    pub prizes: SmallVec<[Prize<'a>; MOST_PRIZES]>,
    /// Nothing has been left out.
    pub is_whole: bool,
    pub usual_strength: f32,
    pub turns_left: f32,
    /// How many of an enemy's towns win the war.
    pub towns_to_win: Option<f32>,
    /// Among several enemies, harm to one is worth less.
    pub enemy_share: f32,
}

pub(super) fn strength(formation: &Formation) -> f32 {
    formation.strength().0 as f32
}

/// About how many steps one army makes in a turn, if it is favoured.
fn pace(now: Situation, map: &MapDesign, id: FormationId, place: PlaceId) -> f32 {
    let marches = match &map.moves {
        Moves::Cards(cards) => 0.8 * f32::from(cards.cards_on(now.state.date)),
        Moves::Dice { .. } => 0.85,
        _ => 1.0,
    };
    let links = &map.place(place).links;
    let steps = now.allowance(id).map_or(1.0, |allowance| {
        let costs: u32 = links.iter().map(|&to| map.cost(place, to)).sum();
        (allowance as f32 * links.len() as f32 / costs.max(1) as f32).max(1.0)
    });
    (marches * steps).max(0.5)
}

/// Keeps the nearest, and says whether that is all of them.
fn keep_nearest<T, const MOST: usize>(all: &mut SmallVec<[T; MOST]>, gap: impl Fn(&T) -> f32) -> bool {
    let is_whole = all.len() <= MOST;
    if !is_whole {
        all.sort_by(|one, two| gap(one).total_cmp(&gap(two)));
        all.truncate(MOST);
    }
    is_whole
}

impl<'a> WarSketch<'a> {
    /// If there is too much to hold, it has what is nearest to `focus`.
    pub fn around(now: Situation<'a>, map: &'a MapDesign, side: SideId, focus: PlaceId) -> Self {
        let state = now.state;
        let holding = |owner: Option<SideId>| match owner {
            Some(owner) if state.relations.are_friends(side, owner) => Holding::Ours,
            Some(_) => Holding::Theirs,
            None => Holding::Nobodys,
        };
        let gap = |place: PlaceId| (map.place(place).at - map.place(focus).at).length();

        let armies = state.formations().filter(|(_, one)| one.kind == FormationKind::Army);
        let mut armies: SmallVec<[SketchedArmy; MOST_ARMIES]> =
            armies.filter_map(|(id, _)| SketchedArmy::of(now, map, side, id)).collect();
        let has_all_armies = keep_nearest(&mut armies, |army: &SketchedArmy| gap(army.place));

        let mut places: SmallVec<[PlaceId; MOST_PRIZES]> = map.prizes().into();
        let capitals_count = now.design().victory.capital != CapitalRule::Nothing;
        let is_decisive =
            |place| capitals_count && !map.towns_before_capital && map.place(place).rank == Some(Rank::Capital);
        let has_all_prizes =
            keep_nearest(&mut places, |&place| gap(place) * if is_decisive(place) { 0.1 } else { 1.0 });
        let prize = |&place: &PlaceId| Prize {
            place,
            steps: map.distances(place),
            holding: holding(state.owner(place)),
            home: holding(map.place(place).side),
            is_decisive: is_decisive(place),
            garrison: 0.0,
            walls: 0.0,
            walls_left: 0.0,
        };
        let mut prizes: SmallVec<[Prize; MOST_PRIZES]> = places.iter().map(prize).collect();
        for (garrison, place) in state.garrisons() {
            let Some(prize) = prizes.iter_mut().find(|prize| prize.place == place) else { continue };
            prize.garrison += strength(garrison);
            if map.contact.sieges && map.place(place).has_walls && prize.garrison > 0.0 {
                prize.walls = SIEGE_TURNS;
                prize.walls_left = (SIEGE_TURNS - 0.6 * state.turns_besieged(place) as f32).max(0.4);
            }
        }

        let all_towns =
            (capitals_count && map.towns_before_capital).then(|| map.prizes().len() / state.sides().count());
        let last_turn = now.design().calendar.map_or(state.turn, |calendar| calendar.last_turn);
        let full_strength: f32 = armies.iter().map(|army| army.strength + army.shortfall).sum();
        let enemies = state.sides_at_war().filter(|&other| state.relations.are_enemies(side, other));
        let enemy_teams = enemies.filter(|&enemy| state.relations.teams[enemy] == enemy).count();
        Self {
            map,
            is_whole: has_all_armies && has_all_prizes,
            usual_strength: (full_strength / armies.len().max(1) as f32).max(1.0),
            turns_left: last_turn.0.saturating_sub(state.turn.0) as f32,
            towns_to_win: map.towns_to_win.or(all_towns).map(|towns| towns.max(1) as f32),
            enemy_share: 1.0 / enemy_teams.max(1) as f32,
            armies,
            prizes,
        }
    }

    pub fn index_of(&self, id: FormationId) -> Option<usize> {
        self.armies.iter().position(|army| army.id == id)
    }

    pub fn prize_at(&mut self, place: PlaceId) -> Option<&mut Prize<'a>> {
        self.prizes.iter_mut().find(|prize| prize.place == place)
    }
}

impl SketchedArmy {
    fn of(now: Situation, map: &MapDesign, side: SideId, id: FormationId) -> Option<Self> {
        let state = now.state;
        let formation = &state[id];
        let is_ours = state.relations.are_friends(side, formation.side);
        let (place, wait) = match formation.status {
            Status::At(place) if state.is_shut_in(id) => (place, SIEGE_TURNS),
            Status::At(place) => {
                let ordered = state.sealed_order(id).filter(|_| is_ours).and_then(|order| order.movement());
                (ordered.map(|march| march.1).filter(|&to| !state.is_attack(id, to)).unwrap_or(place), 0.0)
            }
            Status::Awaited { due } => {
                let wait = due.map_or(UNKNOWN_WAIT, |due| due.0.saturating_sub(state.turn.0).max(1) as f32);
                (map.capital(formation.side)?, wait)
            }
            _ => return None,
        };
        let can_mend = now.design().recovery != Recovery::None;
        Some(Self {
            id,
            is_ours,
            place,
            strength: strength(formation),
            shortfall: if can_mend { formation.shortfall().0 as f32 } else { 0.0 },
            turns_a_step: 1.0 / pace(now, map, id, place),
            wait,
        })
    }
}
