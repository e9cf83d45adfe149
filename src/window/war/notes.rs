//! The player's notes and photographs on a turn, a battle or a unit.

use egui::{ColorImage, Id, Image, RichText, TextureHandle, Ui, vec2};

use crate::app::session::Session;
use crate::present::draw::{Typeface, decoded};
use crate::storage::store::{Note, Subject};
use crate::window::chooser::FilePurpose;
use crate::window::intent::{Intent, Intents, JournalIntent};
use crate::window::theme::font;
use crate::window::widgets::{muted, small_link, text_box};

/// Photographs are shown from smaller copies, to save memory.
const TEXTURE_SIDE: u32 = 720;
const TALLEST: f32 = 300.0;

#[derive(Clone, Copy)]
pub struct Notebook<'a> {
    pub session: &'a Session,
    pub notes: &'a [Note],
}

/// What is being typed, and where: in a note, or with no id in a new one.
#[derive(Clone)]
struct NoteDraft {
    place: Id,
    text: String,
    is_deleting: bool,
    /// The notes as they were when it was sent to be saved. It stays open unless they change, so that a failure to save
    /// loses no words.
    sent_over: Option<Id>,
}

impl Notebook<'_> {
    /// `about` names the subject for a screen reader.
    pub fn show(self, ui: &mut Ui, subject: Subject, about: &str, intents: &mut Intents) {
        // By the seed and not the path, so that it is still there in a copy that is saved after a failure.
        let key = Id::unique(("draft", self.session.seed().0, subject));
        let new = Id::unique("new note");
        let mut draft: Option<NoteDraft> = ui.data(|data| data.get_temp(key)).flatten();
        let notes = self.notes.iter().filter(|note| note.subject == subject);
        let saved = Id::unique(notes.clone().map(|note| (note.id, &note.text)).collect::<Vec<_>>());
        draft.take_if(|draft| draft.sent_over.take().is_some_and(|before| before != saved));
        for note in notes {
            let place = Id::unique(note.id);
            if let Some(size) = note.photograph {
                self.photograph(ui, note, size);
            }
            match edit(ui, &mut draft, place, saved) {
                Some(Some(done)) if !done.is_deleting && done.text.trim() == note.text => draft = None,
                Some(Some(done)) => {
                    intents.push(JournalIntent::ChangeNote(note.id, (!done.is_deleting).then_some(done.text)))
                }
                Some(None) => {}
                None => {
                    _ = ui.horizontal_wrapped(|ui| {
                        if !note.text.is_empty() {
                            ui.label(RichText::new(&note.text).font(font(Typeface::Italic, 19.0)));
                        }
                        for (label, is_deleting) in
                            [(if note.photograph.is_some() { "Caption" } else { "Edit" }, false), ("Delete", true)]
                        {
                            if small_link(ui, label, &format!("note {}", note.id.0)).clicked() {
                                draft =
                                    Some(NoteDraft { place, text: note.text.clone(), is_deleting, sent_over: None });
                            }
                        }
                    })
                }
            }
        }
        match edit(ui, &mut draft, new, saved) {
            Some(done) => {
                intents.0.extend(done.map(|done| JournalIntent::AddNote(subject, done.text, Vec::new()).into()))
            }
            None => {
                _ = ui.horizontal(|ui| {
                    if small_link(ui, "Add a note", about).clicked() {
                        draft =
                            Some(NoteDraft { place: new, text: String::new(), is_deleting: false, sent_over: None });
                    }
                    ui.add_space(8.0);
                    intents.when(
                        small_link(ui, "Add photographs…", about).clicked(),
                        Intent::Choose(FilePurpose::AddPhotographs(subject)),
                    );
                })
            }
        }
        ui.data_mut(|data| data.insert_temp(key, draft));
    }

    /// It is read only when it comes into view.
    fn photograph(self, ui: &mut Ui, note: &Note, [width, height]: [u32; 2]) {
        let size = vec2(width as f32, height as f32);
        let (rect, response) = ui.allocate_exact_size(
            size * (vec2(ui.available_width(), TALLEST) / size).min_elem().min(1.0),
            egui::Sense::hover(),
        );
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, format!("Photograph {}", note.id.0)));
        let key = Id::unique(("photograph", self.session.path(), note.id));
        if !ui.is_rect_visible(rect) {
            return ui.data_mut(|data| data.remove::<Option<TextureHandle>>(key));
        }
        let texture = ui.data(|data| data.get_temp::<Option<TextureHandle>>(key)).unwrap_or_else(|| {
            let (size, pixels) =
                self.session.photograph(note.id).and_then(|picture| decoded(&picture, TEXTURE_SIDE)).ok()?;
            Some(ui.ctx().load_texture("photograph", ColorImage::from_rgb(size, &pixels), Default::default()))
        });
        match &texture {
            Some(texture) => Image::new(texture).corner_radius(3).paint_at(ui, rect),
            None => _ = muted(ui, "This photograph cannot be read."),
        }
        ui.data_mut(|data| data.insert_temp(key, texture));
    }
}

/// `None` if the draft is not for this place; otherwise the draft, once the player has agreed to it.
fn edit(ui: &mut Ui, draft: &mut Option<NoteDraft>, place: Id, saved: Id) -> Option<Option<NoteDraft>> {
    let own = draft.as_mut().filter(|draft| draft.place == place)?;
    if own.is_deleting {
        ui.label("Delete this for good? Undo will not bring it back.");
    } else {
        let field = ui.push_id(place, |ui| text_box(ui, "Your words", "Your words", &mut own.text, 3)).inner;
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
    }
    let verb = if own.is_deleting { "Delete it" } else { "Keep it" };
    let (is_agreed, is_dropped) = ui.horizontal(|ui| (ui.button(verb).clicked(), ui.button("Cancel").clicked())).inner;
    own.sent_over = is_agreed.then_some(saved);
    draft.take_if(|_| is_dropped);
    Some(draft.clone().filter(|_| is_agreed))
}
