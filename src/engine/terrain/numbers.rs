//! A table's numbers as lines of text, for a player to change.

use super::TerrainTable;
use super::table::Throws;
use crate::engine::dice::Face;
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::text::capitalised;

enum NumberSlot<'a> {
    Figure(&'a mut u8),
    Faces(&'a mut Vec<Face>),
}

impl TerrainTable {
    fn slots(&mut self) -> Vec<(String, NumberSlot<'_>)> {
        let figure = |label: &str, figure| (label.to_owned(), NumberSlot::Figure(figure));
        match &mut self.throws {
            Throws::NumberedSquares { die, mountain_on, .. } => vec![
                figure("Sides of the die", &mut die.0),
                ("A hill is a mountain on".to_owned(), NumberSlot::Faces(mountain_on)),
            ],
            Throws::OneFeature { die, results } | Throws::EachSquare { die, results } => {
                let results = results.iter_mut().map(|result| {
                    (format!("{} on", capitalised(result.terrain.name())), NumberSlot::Faces(&mut result.on))
                });
                [figure("Sides of the die", &mut die.0)].into_iter().chain(results).collect()
            }
            Throws::Landscape { presets, .. } => {
                let preset = &mut presets[0];
                let own = [
                    figure("Hills, % of areas", &mut preset.hills),
                    figure("Settlements, % of areas", &mut preset.settlements),
                    figure("Wooded ridges, %", &mut preset.wooded),
                    figure("Ridges with a peak, %", &mut preset.mountains),
                    figure("Maps with a river, %", &mut preset.river),
                    figure("Rivers into a lake, %", &mut preset.ends_in_lake),
                    figure("Fords, % of crossings", &mut preset.fords),
                ];
                let clumps = preset.clumps.iter_mut().map(|clump| {
                    (format!("{}, % of areas", capitalised(clump.terrain.name())), NumberSlot::Figure(&mut clump.share))
                });
                clumps.chain(own).collect()
            }
        }
    }

    /// Each one's label and value. For a landscape they are those of the preset in use.
    pub fn numbers(&self) -> Vec<(String, String)> {
        let written = |slot: NumberSlot| match slot {
            NumberSlot::Figure(figure) => figure.to_string(),
            NumberSlot::Faces(faces) => {
                let runs = faces.chunk_by(|one, two| one.0.checked_add(1) == Some(two.0));
                runs.map(|run| if let [first, .., last] = run { format!("{first}-{last}") } else { run[0].to_string() })
                    .collect::<Vec<_>>()
                    .join(", ")
            }
        };
        self.clone().slots().into_iter().map(|(label, slot)| (label, written(slot))).collect()
    }

    pub fn with_numbers(&self, numbers: &[(String, String)]) -> Result<TerrainTable> {
        let mut table = self.clone();
        for ((label, slot), (_, typed)) in table.slots().into_iter().zip(numbers) {
            match (slot, typed.trim().trim_end_matches('%').parse(), faces(typed)) {
                (NumberSlot::Figure(figure), Ok(number), _) => *figure = number,
                (NumberSlot::Faces(own), _, Some(faces)) => *own = faces,
                (NumberSlot::Figure(_), ..) => refuse!("{label}: \"{typed}\" is not a whole number from 0 to 100."),
                (NumberSlot::Faces(_), ..) => {
                    refuse!("{label}: \"{typed}\" is not a list of faces. Write it like 1-2, 5.")
                }
            }
        }
        table.check().map_err(|found| {
            found.0.into_iter().next().map_or_else(|| Fault::new("The table is faulty."), |(_, fault)| fault)
        })
    }
}

fn faces(typed: &str) -> Option<Vec<Face>> {
    let run = |part: &str| {
        let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
        Some((first.parse().ok()?..=last.parse().ok()?).map(Face)).filter(|run| run.len() > 0)
    };
    Some(
        typed
            .split([',', ' '])
            .filter(|part| !part.is_empty())
            .map(run)
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect(),
    )
}
