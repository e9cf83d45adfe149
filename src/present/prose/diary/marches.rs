//! Marches and attacks, told by their direction and by the places that they pass.

use super::sentences::DiaryTeller;
use crate::engine::campaign::{Moves, Named, PlaceId};
use crate::engine::text::spelt;

/// A square further than this from any named place is not said to be near one.
const NEAR: u32 = 2;

impl DiaryTeller<'_> {
    fn is_bare(&self, place: PlaceId) -> bool {
        self.map.is_some_and(|map| map.squares.is_some() && !map.place(place).is_named())
    }

    /// The named place that a bare square is near.
    pub(super) fn landmark(&self, place: &Named<PlaceId>) -> Option<&str> {
        let map = self.map.filter(|_| self.is_bare(place.id))?;
        Some(map.landmark(place.id))
            .filter(|&near| near != place.id && map.distance(near, place.id) <= NEAR)
            .map(|near| &*map.place(near).name)
    }

    /// `Mainz`, or `O5, near Mainz` with no comma after it.
    pub(super) fn spot(&mut self, place: &Named<PlaceId>) -> String {
        let Some((near, map)) = self.landmark(place).map(str::to_owned).zip(self.map) else {
            return place.name.clone();
        };
        let way = self.heading(map.landmark(place.id), place.id);
        self.one_of(&[
            format!("{place}, near {near}"),
            format!("{place}, {way} of {near}"),
            format!("{place}, in the {near} district"),
        ])
    }

    fn heading(&self, from: PlaceId, to: PlaceId) -> &'static str {
        let way = self.map.map(|map| map.place(to).at - map.place(from).at).unwrap_or_default();
        let sign = |along: f32, across: f32| {
            if along.abs() * 2.0 <= across.abs() {
                1
            } else if along < 0.0 {
                0
            } else {
                2
            }
        };
        [["north-west", "north", "north-east"], ["west", "on", "east"], ["south-west", "south", "south-east"]]
            [sign(way.y, way.x)][sign(way.x, way.y)]
    }

    pub(super) fn march(&mut self, who: &str, from: &Named<PlaceId>, to: &Named<PlaceId>, squares: usize) -> String {
        let way = self.heading(from.id, to.id);
        let end = self.spot(to);
        let is_on_grid = self.map.is_some_and(|map| map.squares.is_some());
        let far = spelt(squares, self.map.filter(|_| is_on_grid).map_or("stage", |map| map.step()));
        let is_just_outside = self.landmark(to) == Some(&from.name);
        self.marches = self.marches.saturating_add(1);
        match () {
            _ if self.map.is_some_and(|map| matches!(map.moves, Moves::Pursuit(_))) => self.one_of(&[
                format!("{who} ran from {from} to {to}."),
                format!("{who} slipped {way} to {to}."),
                format!("{who} made for {to}."),
            ]),
            _ if from.id == to.id => format!("{who} marched and countermarched, and ended where it began, at {end}."),
            _ if is_just_outside => self.one_of(&[
                format!("{who} moved {way} out of {from}, to {to}."),
                format!("{who} left {from} by the {way} road, and got as far as {to}."),
                format!("{who} cleared the outskirts of {from}, and halted at {to}."),
                format!("Breaking camp at {from}, {who} went {way} to {to}."),
            ]),
            _ if self.marches > 2 && squares < 3 => self.one_of(&[
                format!("{who} reached {to}."),
                format!("Elsewhere, {who} came to {to}."),
                format!("{who} went {way} to {to}."),
            ]),
            _ if squares >= 3 => self.one_of(&[
                format!("{who} covered {far} in one long march, from {from} to {end}."),
                format!("Marching hard, {who} came {way} from {from} as far as {end}."),
                format!("{who} swept {way} to {end}."),
                format!("A march of {far} took {who} {way} to {end}."),
            ]),
            _ if self.is_bare(from.id) => self.one_of(&[
                format!("{who} pushed {way} to {end}."),
                format!("{who} moved {way}, and halted at {end}."),
                format!("A short march brought {who} to {end}."),
                format!("{who} made camp at {end}."),
                format!("Nightfall found {who} at {end}."),
                format!("{who} felt its way {way} to {end}."),
                format!("{who} edged {way} as far as {end}."),
                format!("Orders reached {who}, and sent it {way} to {end}."),
            ]),
            _ => self.one_of(&[
                format!("{who} marched from {from} to {end}."),
                format!("{who} left {from} and reached {end}."),
                format!("{who} took the road {way} from {from} to {end}."),
                format!("Breaking camp at {from}, {who} moved {way} to {end}."),
                format!("From {from}, {who} went {way} to {end}."),
            ]),
        }
    }

    pub(super) fn attack(&mut self, who: &str, from: &Named<PlaceId>, to: &Named<PlaceId>) -> String {
        let way = self.heading(from.id, to.id);
        let end = if self.landmark(to) == Some(&from.name) { to.name.clone() } else { self.spot(to) };
        self.one_of(&[
            format!("{who} marched {way} from {from} against {end}."),
            format!("{who}, coming from {from}, found the enemy drawn up at {end}."),
            format!("{who} advanced from {from} to attack {end}."),
            format!("From {from}, {who} struck {way} at {end}."),
            format!("{who} deployed for battle before {end}."),
        ])
    }
}
