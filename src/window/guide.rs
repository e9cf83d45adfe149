//! The guide for players: its chapters at the left, and the one that is being read at the right.

use std::collections::HashMap;

use egui::text::{LayoutJob, TextFormat};
use egui::{ColorImage, Context, Id, Image, Sense, TextureFilter, TextureHandle, TextureOptions, Ui, WidgetInfo, vec2};

use super::theme::{CAPTION, HEADING, SUBHEADING, font, palette, rgb};
use super::widgets::{self, muted, serif};
use crate::present::draw::Typeface;
use crate::storage::files::{GuideChapter, GuidePart, emphasised, guide, guide_picture};

const WIDTH: f32 = 1080.0;
const CONTENTS: f32 = 230.0;
/// With less room than this, the chapters are a menu above the text.
const LEAST_FOR_TWO_COLUMNS: f32 = 760.0;

pub struct GuideReader {
    chapters: Vec<GuideChapter>,
    pictures: HashMap<String, Option<TextureHandle>>,
}

impl GuideReader {
    pub fn open() -> Self {
        Self { chapters: guide(), pictures: HashMap::new() }
    }

    /// Returns whether it is still open. It opens again where it was left, so that steps can be followed one by one.
    pub fn show(&mut self, context: &Context) -> bool {
        let bookmark = Id::unique("the guide’s chapter");
        let mut current = context.data(|data| data.get_temp(bookmark)).unwrap_or(0);
        let is_open = widgets::dialog(context, "Guide for players", WIDTH, |ui| {
            let size = vec2(ui.available_width(), context.content_rect().height() - 120.0);
            ui.allocate_ui(size, |ui| {
                self.contents(ui, &mut current);
                widgets::scrolling(ui, ("chapter", current), |ui| current = self.chapter(ui, current));
            });
        });
        context.data_mut(|data| data.insert_temp(bookmark, current));
        is_open
    }

    fn contents(&self, ui: &mut Ui, current: &mut usize) {
        let titles: Vec<_> = self.chapters.iter().map(|chapter| chapter.title.clone()).enumerate().collect();
        if ui.available_width() < LEAST_FOR_TWO_COLUMNS {
            widgets::menu_choice(ui, "Chapter", current, &titles);
            return;
        }
        widgets::left_column(ui, "contents", CONTENTS, |ui| {
            widgets::scrolling(ui, "chapters", |ui| {
                for (index, title) in &titles {
                    if widgets::shelf_item(ui, title, index == current).clicked() {
                        *current = *index;
                    }
                }
            });
        });
    }

    /// Returns the chapter to show next.
    fn chapter(&mut self, ui: &mut Ui, current: usize) -> usize {
        let mut next = current;
        let Some(chapter) = self.chapters.get(current) else { return 0 };
        ui.label(serif(&chapter.title, HEADING));
        for part in &chapter.parts {
            match part {
                GuidePart::Heading(title) => {
                    ui.add_space(10.0);
                    ui.label(serif(title, SUBHEADING));
                }
                GuidePart::Paragraph(text) => words(ui, text),
                GuidePart::Item { mark, text } => {
                    ui.horizontal_top(|ui| {
                        ui.vertical(|ui| {
                            ui.set_width(26.0);
                            words(ui, &format!("**{mark}**"));
                        });
                        ui.vertical(|ui| words(ui, text));
                    });
                }
                GuidePart::Picture { caption, file } => {
                    let texture = self.pictures.entry(file.clone()).or_insert_with(|| load(ui.ctx(), file));
                    if let Some(texture) = texture {
                        picture(ui, texture, caption);
                    }
                }
                GuidePart::Link { label, file } => {
                    if ui.link(egui::RichText::new(format!("Read “{label}”")).size(CAPTION).underline()).clicked() {
                        next = self.chapters.iter().position(|chapter| chapter.file == *file).unwrap_or(current);
                    }
                }
            }
        }
        next
    }
}

fn words(ui: &mut Ui, text: &str) {
    let mut job = LayoutJob::default();
    for (piece, is_bold) in emphasised(text) {
        let face = if is_bold { Typeface::Bold } else { Typeface::Sans };
        job.append(piece, 0.0, TextFormat::simple(font(face, CAPTION), rgb(palette(ui).ink)));
    }
    ui.label(job);
}

fn load(context: &Context, file: &str) -> Option<TextureHandle> {
    let (size, pixels) = guide_picture(file)?;
    let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
    Some(context.load_texture(file, ColorImage::from_rgb(size, &pixels), options))
}

/// It has a frame, so that nobody takes its buttons for real ones.
fn picture(ui: &mut Ui, texture: &TextureHandle, caption: &str) {
    const FRAME: f32 = 5.0;
    let natural = texture.resolution_vec2();
    let scale = ((ui.available_width() - 6.0 * FRAME) / natural.x).min(0.9);
    let (rect, response) = ui.allocate_exact_size(natural * scale + vec2(2.0, 2.0) * FRAME, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, format!("Picture: {caption}")));
    ui.painter().rect_filled(rect, 3, rgb(palette(ui).muted));
    Image::new(texture).paint_at(ui, rect.shrink(FRAME));
    muted(ui, caption);
    ui.add_space(6.0);
}
