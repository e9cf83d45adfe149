//! The colours of a nineteenth-century staff map, by day, by night, and for a black-and-white printer.

use crate::engine::army::Colour;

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
        // Any less, and a black side's name looks switched off.
        const LEAST_CONTRAST: f32 = 6.0;
        self.lightened(colour, 0.5, LEAST_CONTRAST)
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

    /// A side's colour as a patch on a panel. On a dark one it is lightened only as far as it must be, since it may
    /// carry white letters.
    pub fn side_fill(&self, colour: Colour) -> Colour {
        /// What WCAG asks of a graphic against its ground.
        const LEAST_CONTRAST: f32 = 3.0;
        self.lightened(colour, 0.0, LEAST_CONTRAST)
    }

    fn lightened(&self, colour: Colour, least_white: f32, least_contrast: f32) -> Colour {
        if !self.is_dark {
            return colour;
        }
        let mut tints =
            (0..50_u8).map(|step| colour.mix(Colour::WHITE, (least_white + f32::from(step) / 50.0).min(1.0)));
        tints.find(|&tint| contrast(tint, self.panel) >= least_contrast).unwrap_or(Colour::WHITE)
    }
}

/// As WCAG measures it.
fn contrast(light: Colour, dark: Colour) -> f32 {
    let linear = |channel: u8| match f32::from(channel) / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => libm::powf((high + 0.055) / 1.055, 2.4),
    };
    let luminance =
        |Colour([red, green, blue]): Colour| 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
    (luminance(light) + 0.05) / (luminance(dark) + 0.05)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dark_side_stands_out_on_a_dark_panel_and_still_carries_white_letters() {
        for colour in [0x000000, 0x262B33, 0x1F4E8C, 0x8E2433, 0x2F6B3C].map(Colour::hex) {
            let fill = Palette::DARK.side_fill(colour);
            assert!(contrast(fill, Palette::DARK.panel) >= 3.0 && contrast(Colour::WHITE, fill) >= 4.0, "{colour}");
            assert!(contrast(Palette::DARK.legible(colour), Palette::DARK.panel) >= 6.0, "{colour}");
            assert_eq!([Palette::LIGHT.side_fill(colour), Palette::LIGHT.legible(colour)], [colour; 2]);
        }
        assert_eq!(Palette::DARK.side_fill(Palette::DARK.accent), Palette::DARK.accent);
    }
}
