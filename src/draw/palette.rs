//! The colours of a nineteenth-century staff map, by day, by night, and for a black-and-white printer.

use crate::army::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Palette {
    pub paper: Colour,
    pub panel: Colour,
    pub ink: Colour,
    pub muted: Colour,
    pub rule: Colour,
    pub accent: Colour,
    /// Marks the selection and legal moves.
    pub gold: Colour,
    pub wood: Colour,
    pub hill: Colour,
    pub water: Colour,
    pub is_dark: bool,
}

impl Palette {
    pub const LIGHT: Palette = Palette {
        paper: Colour::hex(0xF4EDDC),
        panel: Colour::hex(0xFBF8F0),
        ink: Colour::hex(0x2B2620),
        muted: Colour::hex(0x6B6253),
        rule: Colour::hex(0xCDBF9F),
        accent: Colour::hex(0x8A5A1E),
        gold: Colour::hex(0xE9C878),
        wood: Colour::hex(0x5E7F4A),
        hill: Colour::hex(0xB08D57),
        water: Colour::hex(0x7FA8C4),
        is_dark: false,
    };

    pub const DARK: Palette = Palette {
        paper: Colour::hex(0x26221C),
        panel: Colour::hex(0x332E26),
        ink: Colour::hex(0xEFE6D2),
        muted: Colour::hex(0xB5A98F),
        rule: Colour::hex(0x5E5442),
        accent: Colour::hex(0xD9A655),
        gold: Colour::hex(0xE9C878),
        wood: Colour::hex(0x5E7F4A),
        hill: Colour::hex(0xB08D57),
        water: Colour::hex(0x5C87A5),
        is_dark: true,
    };

    pub const PRINT: Palette = Palette {
        paper: Colour::WHITE,
        panel: Colour::WHITE,
        ink: Colour::hex(0x161616),
        muted: Colour::hex(0x555555),
        rule: Colour::hex(0xBBBBBB),
        accent: Colour::hex(0x777777),
        gold: Colour::hex(0xEFEFEF),
        wood: Colour::hex(0xC8C8C8),
        hill: Colour::hex(0x8C8C8C),
        water: Colour::hex(0xBDBDBD),
        is_dark: false,
    };

    /// A wash of a colour on the paper.
    pub fn wash(&self, colour: Colour, strength: f32) -> Colour {
        self.paper.mix(colour, strength)
    }

    /// A side's colour, light enough to be read as text in this palette.
    pub fn legible(&self, colour: Colour) -> Colour {
        if self.is_dark { colour.mix(Colour::WHITE, 0.5) } else { colour }
    }

    /// The same colours faded towards the paper, for scenery that must not compete with what is played on.
    pub(super) fn faded(&self) -> Palette {
        Palette {
            wood: self.wash(self.wood, 0.55),
            hill: self.wash(self.hill, 0.6),
            ink: self.wash(self.ink, 0.45),
            ..*self
        }
    }
}
