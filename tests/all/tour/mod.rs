//! A tour of the whole window, which finds its screens by pressing whatever it has not pressed before. So a new screen,
//! field, campaign or kind of question is tested without being listed here.

mod layout;
mod screen;
mod starts;
mod typing;
mod walk;
mod wording;

use std::sync::LazyLock;

use self::walk::Tour;

/// Walking is the slow part, so the tests share one walk.
static TOUR: LazyLock<Tour> = LazyLock::new(Tour::of_everything);

#[track_caller]
fn assert_none(faults: &std::collections::BTreeMap<String, String>) {
    let lines: Vec<String> = faults.iter().map(|(fault, place)| format!("{fault}\n      {place}")).collect();
    assert!(lines.is_empty(), "{} faults:\n{}", lines.len(), lines.join("\n"));
}

#[test]
fn every_text_field_takes_a_letter_a_frame() {
    assert_none(&TOUR.typing_faults);
    // The tour must get as far as those that are hardest to come by.
    for field in ["Valmont: Name", "Sentence 1", "Your words", "Its name", "Note: Notes", "Frontage", "File name"] {
        assert!(TOUR.fields.iter().any(|typed| typed == field), "{field} is not among {:?}", TOUR.fields);
    }
}

#[test]
fn no_control_is_clipped_or_covered_on_a_small_or_zoomed_screen() {
    assert_none(&TOUR.layout_faults);
    assert!(TOUR.screens > 100, "the tour found only {} screens", TOUR.screens);
}
