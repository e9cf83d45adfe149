//! A new war with no marches: a chain, a track, a contest or rounds.

use toml::{Table, Value, toml};

use super::{Cook, Posts};
use crate::app::editor::values::{battle_at, coordinates, table};
use crate::engine::board::point;

impl Cook<'_> {
    /// Whoever wins two battles wins the war.
    pub(super) fn chain(&mut self) -> Posts {
        let sides = [self.side(0), self.side(1)];
        self.tree.set("recovery", "thirds");
        self.tree.set("calendar.days-a-turn", 14);
        self.tree.set("chain.terrain", "two-d10");
        let stages = [
            ("first", point(1.0, 0.0), 0, ["left", "right"]),
            ("left", point(0.0, 1.0), 0, ["left-wins", "last"]),
            ("right", point(2.0, 1.0), 1, ["last", "right-wins"]),
            ("last", point(1.0, 2.0), 1, ["left-wins", "right-wins"]),
        ];
        for (id, at, attacker, next) in stages {
            let [attacker, defender] =
                [attacker, 1 - attacker].map(|side: usize| vec![sides[side].as_str(), "I Corps"]);
            let next: Table = sides.iter().cloned().zip(next.map(Value::from)).collect();
            let at = coordinates(at);
            let battle = battle_at(&self.place_name());
            self.tree.push(
                "chain.stages",
                table([
                    ("id", id.into()),
                    ("at", at),
                    ("attacker", attacker.into()),
                    ("defender", defender.into()),
                    ("next", next.into()),
                    ("battle", battle.into()),
                ]),
            );
        }
        for (index, (id, winner)) in ["left-wins", "right-wins"].into_iter().zip(sides).enumerate() {
            let at = coordinates(point(2.0 * index as f32, 3.0));
            let name = format!("The peace of {}", self.place_name());
            self.tree.push(
                "chain.endings",
                table([
                    ("id", id.into()),
                    ("at", at),
                    ("name", name.into()),
                    ("story", "Two defeats were enough, and the war was over.".into()),
                    ("winner", winner.into()),
                ]),
            );
        }
        vec![vec![None]; 2]
    }

    pub(super) fn rounds(&mut self) -> Posts {
        self.tree.set("pairs.terrain", "two-d10");
        vec![vec![None]; self.recipe.sides]
    }

    /// Each side keeps one army and its general, and dices for the rest.
    pub(super) fn make_a_contest(&mut self) {
        let sides = self.recipe.sides;
        self.tree.retain("formations", |formation| formation.get("name").and_then(Value::as_str) == Some("I Corps"));
        for formation in self.tree.keys_of("formations") {
            self.tree.set(&format!("{formation}.name"), "Army");
            self.tree.remove(&format!("{formation}.place"));
            self.tree.retain(&format!("{formation}.units"), |unit| {
                unit.get("type").and_then(Value::as_str) == Some("general")
            });
        }
        self.tree.remove("recovery");
        self.tree.set("muster.units", "3 infantry, D3 cavalry");
        self.tree.set("calendar.days-a-turn", 7);
        if self.tree.has("map") {
            self.tree.set(
                "map.moves",
                toml! { method = "contest"
                attacker = "in-turn"
                target = "adjacent" },
            );
            self.tree.remove("map.garrisons");
            self.tree.set("victory.most", "places");
            self.tree.set("calendar.last-turn", 5 * sides as i64);
        } else {
            self.tree.set("calendar.last-turn", (sides - 1 + sides % 2).max(3) as i64);
        }
    }

    pub(super) fn track(&mut self) -> Posts {
        self.tree.set("recovery", "full");
        self.tree.set("track", toml! {
            terrain = "two-d10"
            squares = 24
            winner-goes-on = 2
            leaps = [{ from = 4, to = 10, story = "{side} found a short cut." }, { from = 20, to = 12, story = "{side} lost its way." }]
            recruits = [{ name = "Volunteers", type = "infantry" }]
        });
        for square in [8, 16] {
            let battle = battle_at(&self.place_name());
            self.tree.push("track.battles", table([("square", square.into()), ("battle", battle.into())]));
        }
        let last = battle_at(&self.place_name());
        self.tree.set("track.last-battle", last);
        vec![vec![None]; 2]
    }
}
