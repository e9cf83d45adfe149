//! A lattice of ids as it is written: for each row its runs, such as `12 -, 9 france`.

use crate::engine::board::{Lattice, Rect, Tiling};
use crate::engine::fault::{Findings, Result, refuse};

const NOBODY: &str = "-";
const MOST_ACROSS: usize = 400;

impl<T: Copy + PartialEq> Lattice<Option<T>> {
    /// A row with a fault is left empty.
    pub fn from_runs(
        (key, rows): (&str, &[String]),
        (tiling, area): (Tiling, Option<Rect>),
        find: impl Fn(&str) -> Result<T>,
        found: &mut Findings,
    ) -> Self {
        found.within(key, rows.len(), 1..=MOST_ACROSS);
        let read = |(index, row): (usize, &String)| found.take(format!("{key}.{index}"), cells(row, &find));
        let rows: Vec<_> = rows.iter().take(MOST_ACROSS).enumerate().map(read).map(Option::unwrap_or_default).collect();
        if let Some(odd) = rows.iter().position(|row| !row.is_empty() && row.len() != rows[0].len()) {
            found.add(
                format!("{key}.{odd}"),
                "The runs of this row and of the first add up differently. Make them agree.",
            );
        }
        Self::of_rows(tiling, area, rows, None)
    }

    pub fn runs(&self, id: impl Fn(T) -> String) -> Vec<String> {
        let run = |run: &[Option<T>]| format!("{} {}", run.len(), run[0].map_or(NOBODY.to_owned(), &id));
        let row = |row: &[Option<T>]| row.chunk_by(PartialEq::eq).map(run).collect::<Vec<_>>().join(", ");
        self.cells.chunks(self.columns).map(row).collect()
    }
}

fn cells<T: Copy>(row: &str, find: impl Fn(&str) -> Result<T>) -> Result<Vec<Option<T>>> {
    let mut cells = Vec::new();
    for run in row.split(',').map(str::trim) {
        let Some((Ok(count), id)) = run.split_once(' ').map(|(count, id)| (count.parse::<usize>(), id.trim())) else {
            refuse!("\"{run}\" is not a run. Write how many, and then an id or a dash, as in \"12 -, 9 france\".")
        };
        if count > MOST_ACROSS - cells.len() {
            refuse!("A row is up to {MOST_ACROSS} across. Make its runs shorter.");
        }
        cells.extend(std::iter::repeat_n((id != NOBODY).then(|| find(id)).transpose()?, count));
    }
    Ok(cells)
}
