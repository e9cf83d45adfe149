//! How a row's width is shared between a unit's words and its boxes, so that the roster is as short as it can be.

pub(super) const ROW: f32 = 19.5;
pub(super) const LEADING: f32 = 13.0;
pub(super) const NOTE_LEADING: f32 = 11.5;
pub(super) const BOX: f32 = 13.0;
pub(super) const BOX_ROW: f32 = BOX * 1.23;
/// Between one column of words and the next.
pub(super) const GUTTER: f32 = 8.0;
/// Words wrap rather than take more than this, but never in less.
const NARROWEST: f32 = 84.0;
/// More than this between columns, and the eye loses the row.
const MOST_SPARE: f32 = 24.0;
/// Enough for the heading over the boxes.
const LEAST_FOR_BOXES: f32 = 44.0;

/// What one unit needs.
pub(super) struct RowNeeds {
    /// The widths of its name, its type and its quality.
    pub words: [f32; 3],
    pub boxes: u32,
}

pub(super) struct Widths {
    /// For the name, the type and the quality. If only the name has any, the others go under it.
    pub words: [f32; 3],
    pub boxes_a_row: u32,
    /// Even so, the names do not fit.
    pub is_cramped: bool,
}

pub(super) fn boxes_width(a_row: u32) -> f32 {
    (a_row as f32 * BOX * 1.3).max(LEAST_FOR_BOXES)
}

impl Widths {
    pub fn best(rows: &[RowNeeds], room: f32) -> Self {
        let widest = [0, 1, 2].map(|column| rows.iter().map(|row| row.words[column]).fold(0.0, f32::max));
        let wanted = widest.map(|width| if width > 0.0 { width + GUTTER } else { 0.0 });
        let strongest = rows.iter().map(|row| row.boxes).max().unwrap_or(0).max(1);
        // Fives are quicker to count.
        let is_tidy = |a_row: &u32| !strongest.is_multiple_of(5) || a_row.is_multiple_of(5);
        let row_lengths = (1..=strongest).map(|lines| strongest.div_ceil(lines)).filter(is_tidy);
        let ways = row_lengths.flat_map(|a_row| {
            [wanted, [wanted[0], 0.0, 0.0]].map(|wanted| Self::sharing(wanted, room - boxes_width(a_row), a_row))
        });
        let mut ways: Vec<Self> = ways.filter(|way| !way.is_cramped).collect();
        ways.dedup_by(|one, two| one.boxes_a_row == two.boxes_a_row && one.words == two.words);
        let height = |way: &Self| rows.iter().map(|row| way.height(row)).sum::<f32>() as u32;
        let a_row = strongest.min(3);
        let last_resort = || Self::sharing([wanted[0], 0.0, 0.0], room - boxes_width(a_row), a_row);
        ways.into_iter().min_by_key(height).unwrap_or_else(last_resort)
    }

    /// Narrow columns get what they want, and the wide ones share the rest. The last has most of what is spare.
    fn sharing(wanted: [f32; 3], room: f32, boxes_a_row: u32) -> Self {
        let mut order: Vec<usize> = (0..3).filter(|&column| column == 0 || wanted[column] > 0.0).collect();
        order.sort_by(|&one, &two| wanted[one].total_cmp(&wanted[two]));
        let mut words = [0.0; 3];
        let mut left = room.max(2.0 * GUTTER);
        for (index, &column) in order.iter().enumerate() {
            words[column] = wanted[column].min(left / (order.len() - index) as f32);
            left -= words[column];
        }
        let is_cramped = order.iter().any(|&column| words[column] < wanted[column].min(NARROWEST));
        let each = (left / order.len() as f32).min(MOST_SPARE);
        order.iter().for_each(|&column| words[column] += each);
        words[order.iter().copied().max().unwrap_or(0)] += left - each * order.len() as f32;
        Self { words, boxes_a_row, is_cramped }
    }

    pub fn has_only_names(&self) -> bool {
        self.words[1] + self.words[2] == 0.0
    }

    /// Near enough to choose by.
    fn height(&self, row: &RowNeeds) -> f32 {
        let lines = |width: f32, room: f32| (width / (room - GUTTER + 0.1)).ceil();
        let columns = row.words.iter().zip(self.words).filter(|(_, room)| *room > 0.0);
        let most_lines = columns.map(|(&width, room)| lines(width, room)).fold(1.0, f32::max);
        let under = if self.has_only_names() { lines(row.words[1] + row.words[2], self.words[0] + 40.0) } else { 0.0 };
        let box_rows = row.boxes.div_ceil(self.boxes_a_row).saturating_sub(1);
        ROW + ((most_lines - 1.0) * LEADING + under * NOTE_LEADING).max(box_rows as f32 * BOX_ROW)
    }
}
