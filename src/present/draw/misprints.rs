//! The letters and words of a drawing that will not come out right, so that the player is told.

use std::collections::BTreeSet;

use super::Drawing;

/// How many letters a warning shows.
const MOST_SHOWN: usize = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Misprints {
    in_no_font: BTreeSet<char>,
    unshaped: BTreeSet<char>,
    /// The last line of the first text that had no room.
    cut_short: Option<String>,
}

impl Misprints {
    pub fn of(drawing: &Drawing) -> Self {
        let mut misprints = Self::default();
        misprints.look_through(drawing);
        misprints
    }

    pub fn look_through(&mut self, drawing: &Drawing) {
        for text in drawing.texts() {
            for letter in text.text.chars() {
                if !text.style.face.can_draw(letter) {
                    self.in_no_font.insert(letter);
                } else if needs_shaping(letter) {
                    self.unshaped.insert(letter);
                }
            }
        }
    }

    pub fn note_cut_short(&mut self, line: &str) {
        self.cut_short.get_or_insert_with(|| line.to_owned());
    }

    pub fn add(&mut self, other: Misprints) {
        self.cut_short = self.cut_short.take().or(other.cut_short);
        self.in_no_font.extend(other.in_no_font);
        self.unshaped.extend(other.unshaped);
    }

    /// For text that another program will set, as a browser does an SVG's.
    pub fn when_shaped(self) -> Self {
        Self { unshaped: BTreeSet::new(), ..self }
    }

    pub fn warning(&self) -> Option<String> {
        let shown = |letters: &BTreeSet<char>| letters.iter().take(MOST_SHOWN).collect::<String>();
        let mut sentences = Vec::new();
        if !self.in_no_font.is_empty() {
            sentences.push(format!(
                "No font on this computer can print these letters: {}. Install one that has them, and start Adjutant again.",
                shown(&self.in_no_font)
            ));
        }
        if !self.unshaped.is_empty() {
            sentences.push(format!(
                "These letters are printed one by one from left to right, which is wrong for their script: {}. \
                 Spell those names in Latin letters, or save a map as SVG.",
                shown(&self.unshaped)
            ));
        }
        if let Some(line) = &self.cut_short {
            sentences
                .push(format!("Some words have no room, and are cut short at “{line}”. Shorten them to see them all."));
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}

/// Whether its script runs from right to left, or joins, stacks or reorders its letters.
fn needs_shaping(letter: char) -> bool {
    matches!(
        letter,
        '\u{0590}'..='\u{109F}' // Hebrew, Arabic, the scripts of India, Thai, Tibetan and Burmese
        | '\u{1100}'..='\u{11FF}' // Korean syllables in their parts
        | '\u{1700}'..='\u{1AAF}' // Khmer, Mongolian and their neighbours
        | '\u{1B00}'..='\u{1C4F}' // Balinese to Lepcha
        | '\u{A800}'..='\u{AAFF}' // Javanese, Cham and their neighbours
        | '\u{ABC0}'..='\u{ABFF}' // Meetei Mayek
        | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}' // Hebrew and Arabic presentation forms
        | '\u{10800}'..='\u{11FFF}' // Phoenician, Brahmi and other ancient scripts
        | '\u{1E800}'..='\u{1EFFF}' // Adlam and others from right to left
    )
}
