//! Values to choose or type.

use egui::{Button, Response, Stroke, Ui, vec2};

use crate::engine::army::Colour;
use crate::window::theme::{palette, rgb};

const COLOURS: [(&str, Colour); 12] = [
    ("blue", Colour::hex(0x1F4E8C)),
    ("red", Colour::hex(0xA8322A)),
    ("green", Colour::hex(0x2F6B3C)),
    ("purple", Colour::hex(0x63408A)),
    ("orange", Colour::hex(0xB85C16)),
    ("brown", Colour::hex(0x6E4B2A)),
    ("sky blue", Colour::hex(0x4C8FBF)),
    ("crimson", Colour::hex(0x7D1838)),
    ("yellow", Colour::hex(0xD9AE2B)),
    ("grey", Colour::hex(0x66707A)),
    ("black", Colour::BLACK),
    ("white", Colour::WHITE),
];

/// A row of buttons of which one is chosen. Returns whether the choice changed.
pub fn choice<T: PartialEq + Clone>(ui: &mut Ui, about: &str, value: &mut T, options: &[(T, &str)]) -> bool {
    let before = value.clone();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        for (option, label) in options {
            let button = Button::new(*label).selected(option == value).wrap_mode(egui::TextWrapMode::Extend);
            let edge = if option == value { palette(ui).accent } else { palette(ui).rule };
            if ui.add(button.stroke(Stroke::new(1.0, rgb(edge)))).accessible_name(format!("{about}: {label}")).clicked()
            {
                *value = option.clone();
            }
        }
    });
    *value != before
}

/// A drop-down list. Returns whether the choice changed.
pub fn menu_choice<T: PartialEq + Clone>(ui: &mut Ui, about: &str, value: &mut T, options: &[(T, String)]) -> bool {
    let before = value.clone();
    let current = options.iter().find(|(option, _)| option == value).map_or("", |(_, label)| label);
    let list =
        egui::ComboBox::from_id_salt(about).selected_text(current).width(ui.available_width().min(300.0)).truncate();
    let shown = list.show_ui(ui, |ui| {
        for (option, label) in options {
            ui.selectable_value(value, option.clone(), if label.trim().is_empty() { "None" } else { label });
        }
        crate::window::focus::follow(ui);
    });
    shown.response.accessible_name(about);
    *value != before
}

/// A button that opens a list of things to take one of.
pub fn pick(ui: &mut Ui, label: &str, about: &str, options: &[(String, String)]) -> Option<String> {
    let mut picked = None;
    let menu = ui.menu_button(label, |ui| {
        super::scrolling_in(egui::ScrollArea::vertical().max_height(400.0), ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for (id, name) in options {
                picked = ui.button(name).clicked().then(|| id.clone()).or(picked.take());
            }
        })
    });
    menu.response.accessible_name(format!("{label}: {about}"));
    picked
}

/// Returns whether it changed.
pub fn colour_choice(ui: &mut Ui, about: &str, colour: &mut Colour) -> bool {
    let before = *colour;
    let button = swatch(ui, *colour).accessible_name(about);
    let popup = egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        for row in COLOURS.chunks(6) {
            ui.horizontal(|ui| {
                for &(name, offered) in row {
                    if swatch(ui, offered).accessible_name(format!("Colour: {name}")).on_hover_text(name).clicked() {
                        *colour = offered;
                    }
                }
            });
        }
        ui.separator();
        ui.spacing_mut().slider_width = 190.0;
        for (name, channel) in ["Red", "Green", "Blue"].into_iter().zip(&mut colour.0) {
            ui.add(egui::Slider::new(channel, 0..=u8::MAX).show_value(false).trailing_fill(true).text(name));
        }
    });
    *colour != before
}

fn swatch(ui: &mut Ui, colour: Colour) -> Response {
    let button = Button::new("").fill(rgb(colour)).stroke(Stroke::new(1.0, rgb(palette(ui).muted)));
    ui.add(button.min_size(vec2(36.0, 26.0)))
}

/// `about` is also its identity, so it must not change while the player types.
pub fn text_field(ui: &mut Ui, about: &str, hint: &str, text: &mut String, width: f32) -> Response {
    let field = egui::TextEdit::singleline(text)
        .id_salt(about)
        .hint_text(hint)
        .desired_width(width - 14.0)
        .margin(vec2(7.0, 4.0));
    ui.add(field).accessible_name(about)
}

pub fn text_box(ui: &mut Ui, about: &str, hint: &str, text: &mut String, rows: usize) -> Response {
    let field = egui::TextEdit::multiline(text)
        .id_salt(about)
        .hint_text(hint)
        .desired_rows(rows)
        .desired_width(f32::INFINITY)
        .margin(vec2(7.0, 4.0));
    ui.add(field).accessible_name(about)
}

/// Whether Enter was pressed in a text field.
pub fn entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}
