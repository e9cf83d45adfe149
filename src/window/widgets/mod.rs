//! The parts that every screen is built from.

mod buttons;
mod fields;
mod layout;
mod sides;
mod text;

pub use buttons::{fold, link, primary, shelf_item, small_link, surface, two_line_button, wide};
pub use fields::{choice, colour_choice, entered, menu_choice, pick, text_box, text_field};
pub use layout::{
    CARD_COLUMN, GAP, beside_map, bottom_row, card, cell, centred_column, dialog, dialog_width, flush_right,
    has_room_for_a_card, is_low, labelled, lead_card, left_column, left_half, modal, right_column, scrolling,
    scrolling_card, scrolling_in, scrolling_rows, split, tall_card, top_row, whole_screen,
};
pub use sides::{character_choice, seat_choice, token};
pub use text::{bold, empty, eyebrow, line, muted, serif, warning};
