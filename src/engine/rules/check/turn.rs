//! Checks the turn, the grid and victory.

use super::RuleChecker;
use crate::engine::dice::Die;
use crate::engine::rules::{RuleFile, TurnRule, VictoryRule};

impl RuleChecker {
    pub(super) fn turn(&mut self, file: &RuleFile) {
        match &file.turn {
            TurnRule::ActivationDice { die, ours } => {
                self.die("turn", *die);
                self.ours("turn", ours, "method die");
            }
            TurnRule::Phases { die } => self.die("turn", *die),
            TurnRule::ActivationCards { copies } => self.found.within("turn.copies", *copies, 1..=8),
            TurnRule::Sectors { sectors, ours, .. } => {
                self.found.within("turn.sectors", *sectors, 2..=9);
                self.ours("turn", ours, "sectors chosen");
            }
            _ => {}
        }
        let wants_grid = !matches!(file.turn, TurnRule::Sectors { .. } | TurnRule::OpenTable { .. });
        match &file.grid {
            None if wants_grid => self.found.add("turn", "This turn is played on a grid. Add a [grid] table."),
            Some(grid) if wants_grid && !grid.board.is_sectors() => {
                self.found.within("grid.stacking", grid.stacking, 1..=4);
                self.found.within("grid.road-bonus", grid.road_bonus, 0..=6);
                let keys = "board stacking engages winner-advances facing stops-at-enemy road-bonus group-moves \
                    guns-first opening-move retreats-homeward general-reach";
                self.ours("grid", &grid.ours, keys);
            }
            Some(_) if wants_grid => self.found.add("grid.board", "Sectors are not a grid. Use a board such as 3x3."),
            Some(_) => self.found.add("grid", "This turn has no grid. Remove this table, or change the turn's method."),
            None => {
                let extras = [
                    ("fog", file.fog.is_some()),
                    ("hiding", file.hiding.is_some()),
                    ("supply", file.supply.is_some()),
                    ("command", file.command.is_some()),
                ];
                for (key, _) in extras.into_iter().filter(|(_, is_given)| *is_given) {
                    self.found.add(key, format!("[{key}] needs a grid, and these rules have none. Remove it."));
                }
            }
        }
        self.ours("ground", &file.ground.ours, "cover high halts slows blocks-sight impassable");
        self.extras(file);
    }

    fn extras(&mut self, file: &RuleFile) {
        if let Some(fog) = &file.fog {
            self.found.within("fog.blanks", fog.blanks, 0..=20);
        }
        if let Some(command) = &file.command {
            self.found.within("command.need", command.need, 1..=6);
        }
        if let Some(hiding) = &file.hiding {
            self.found.within("hiding.spotted-on", hiding.spotted_on, 1..=6);
            self.found.within("hiding.dummies", hiding.dummies, 0..=20);
            self.ours("hiding", &hiding.ours, "in spotted-on dummies");
        }
        if let Some(supply) = file.supply {
            self.found.within("supply.cut-off-after", supply.cut_off_after, 1..=20);
            self.found.within("supply.returns-divided-by", supply.returns_divided_by, 1..=7);
        }
        let faces = file.weather.iter().flat_map(|weather| weather.on.iter().copied());
        if !file.weather.is_empty() && !Die::D6.has_just(faces) {
            self.found.add("weather", "The weather is thrown on a D6. Give each face from 1 to 6 exactly one row.");
        }
    }

    pub(super) fn victory(&mut self, victory: &VictoryRule) {
        self.share("victory.lost-share", victory.lost_share);
        self.share("victory.exhausted-share", victory.exhausted_share);
        self.share("victory.units-share", victory.units_share);
        self.found.within("victory.nightfall", victory.nightfall.unwrap_or(1), 1..=200);
        self.found.within("victory.baseline-squares", victory.baseline_squares.unwrap_or(1), 1..=40);
        let keys = "lost-share lost-more lost-at-least exhausted-share units-share units-left baseline-squares \
            town-garrison nightfall";
        self.ours("victory", &victory.ours, keys);
    }
}
