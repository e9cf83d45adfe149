//! A new chain or track, whose battles are set beforehand.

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
