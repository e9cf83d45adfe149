//! Fonts and colours.

use std::sync::Arc;

use egui::{Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, Ui, vec2};

use crate::engine::army::Colour;
use crate::present::draw::{Palette, Typeface};

/// Of a whole screen.
pub const TITLE: f32 = 30.0;
/// Of a card or a dialog.
pub const HEADING: f32 = 27.0;
/// Of a part of one, or a name in a list.
pub const SUBHEADING: f32 = 22.0;
/// Of a break in a log.
pub const CAPTION: f32 = 17.0;
pub const BODY: f32 = 15.0;

pub fn rgb(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &Palette::DARK } else { &Palette::LIGHT }
}

/// The pale gold behind whatever is chosen.
pub fn chosen(palette: &Palette) -> Color32 {
    rgb(palette.panel.mix(palette.gold, if palette.is_dark { 0.16 } else { 0.33 }))
}

/// A side's colour as lettering.
pub fn side_ink(ui: &Ui, colour: Colour) -> Color32 {
    rgb(palette(ui).legible(colour))
}

fn family(face: Typeface) -> FontFamily {
    match face {
        Typeface::Sans => FontFamily::Proportional,
        other => FontFamily::Name(format!("{other:?}").into()),
    }
}

pub fn font(face: Typeface, size: f32) -> FontId {
    FontId::new(size, family(face))
}

pub fn install(context: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for face in Typeface::ALL {
        fonts.font_data.insert(format!("{face:?}"), Arc::new(FontData::from_static(face.bytes())));
        let own = face.with_stand_ins().iter().map(|face| format!("{face:?}"));
        fonts.families.insert(family(face), own.chain(fallbacks.iter().cloned()).collect());
    }
    context.set_fonts(fonts);
    context.style_mut_of(egui::Theme::Light, |style| dress(style, &Palette::LIGHT));
    context.style_mut_of(egui::Theme::Dark, |style| dress(style, &Palette::DARK));
}

fn dress(style: &mut egui::Style, palette: &Palette) {
    for text in [TextStyle::Body, TextStyle::Button, TextStyle::Small] {
        style.text_styles.insert(text, font(Typeface::Sans, BODY));
    }
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 6.0);
    spacing.button_padding = vec2(11.0, 4.0);
    spacing.interact_size = vec2(28.0, 22.0);
    spacing.icon_width = 17.0;
    spacing.icon_width_inner = 10.0;
    spacing.combo_height = 420.0;
    spacing.scroll = egui::style::ScrollStyle::solid();
    spacing.scroll.foreground_color = false;
    let visuals = &mut style.visuals;
    visuals.panel_fill = rgb(palette.paper);
    visuals.window_fill = rgb(palette.panel);
    visuals.window_stroke = Stroke::new(1.0, rgb(palette.rule));
    visuals.extreme_bg_color = rgb(palette.paper);
    visuals.text_edit_bg_color = Some(rgb(if palette.is_dark { palette.paper } else { Colour::WHITE }));
    visuals.hyperlink_color = rgb(palette.accent);
    visuals.weak_text_color = Some(rgb(palette.muted));
    visuals.selection.bg_fill = rgb(palette.panel.mix(palette.gold, if palette.is_dark { 0.25 } else { 0.6 }));
    visuals.selection.stroke = Stroke::new(1.5, rgb(palette.ink));
    visuals.text_cursor.stroke.color = rgb(palette.ink);
    // A blinking cursor would keep an idle window repainting.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, rgb(palette.panel), palette.rule),
        (&mut widgets.inactive, rgb(palette.panel), palette.rule.mix(palette.muted, 0.3)),
        (&mut widgets.hovered, chosen(palette), palette.accent),
        (&mut widgets.active, chosen(palette), palette.ink),
        (&mut widgets.open, chosen(palette), palette.accent),
    ];
    for (state, fill, edge) in states {
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::new(1.0, rgb(edge));
        state.bg_fill = rgb(palette.panel.mix(edge, 0.35));
        state.fg_stroke = Stroke::new(1.5, rgb(palette.ink));
        state.corner_radius = CornerRadius::same(4);
        state.expansion = 0.0;
    }
}
