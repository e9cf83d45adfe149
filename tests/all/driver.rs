//! The real window, for a test to click and type in.

use adjutant::internals::*;
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::support::Folder;

pub struct Window {
    pub harness: Harness<'static, App>,
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn is_control(node: &egui_kittest::Node) -> bool {
    node.accesskit_node().role() != egui::accesskit::Role::Label
}

impl Window {
    pub fn open(folder: &Folder) -> Self {
        Self::at_home(Home::inside(&folder.path("")))
    }

    pub fn at_home(home: Home) -> Self {
        Seed(1).foretell();
        let mut harness = Harness::builder()
            .with_size([1280.0, 720.0])
            .with_max_steps(40)
            .build_eframe(|creation| App::new(&creation.egui_ctx, home, Ok(None)));
        harness.run();
        Self { harness }
    }

    /// Closes the window, and opens the file again from a new one's start screen.
    pub fn reopen(self, folder: &Folder, name: &str) -> Self {
        let digest = self.session().digest();
        drop(self);
        let mut window = Self::open(folder);
        window.harness.query_all_by_label(name).next().unwrap().click();
        window.harness.run();
        assert_eq!(window.session().digest(), digest);
        assert!(window.shows("Where everyone stands") && window.shows("What is due"));
        window.click(&["Carry on"]);
        window
    }

    #[track_caller]
    pub fn click(&mut self, labels: &[&str]) -> &mut Self {
        for label in labels {
            let node = self.harness.query_all_by_label(label).next_back();
            node.unwrap_or_else(|| panic!("nothing is labelled \"{label}\"")).click();
            self.harness.run_ok();
        }
        self
    }

    /// Picks from a list that drops down, when something else on screen may have the same name.
    pub fn pick(&mut self, list: &str, option: &str) -> &mut Self {
        self.reach(&[list]);
        let near = self.harness.query_all_by_label(list).rfind(is_control).unwrap().rect().center();
        let nodes = self.harness.query_all_by_label(option).filter(is_control);
        let nearest = nodes.min_by_key(|node| node.rect().distance_to_pos(near) as u32);
        nearest.unwrap_or_else(|| panic!("\"{list}\" has no \"{option}\"")).click_accesskit();
        self.harness.run_ok();
        self
    }

    /// As [`Window::click`], for what may have to be scrolled to.
    #[track_caller]
    pub fn reach(&mut self, labels: &[&str]) -> &mut Self {
        for label in labels {
            let node = self.harness.query_all_by_label(label).rfind(is_control);
            node.unwrap_or_else(|| panic!("nothing is labelled \"{label}\"")).click_accesskit();
            self.harness.run_ok();
        }
        self
    }

    /// Clicks at so many parts of the way across and down something.
    pub fn point_at(&mut self, label: &str, across: f32, down: f32) -> &mut Self {
        let pos = self.harness.get_by_label(label).rect().lerp_inside([across, down]);
        self.harness.event(egui::Event::PointerMoved(pos));
        for pressed in [true, false] {
            self.harness.event(egui::Event::PointerButton {
                pos,
                button: egui::PointerButton::Primary,
                pressed,
                modifiers: Default::default(),
            });
        }
        self.harness.run_ok();
        self
    }

    /// Drags through points that are so many parts of the way across and down something.
    pub fn drag(&mut self, label: &str, through: &[(f32, f32)]) -> &mut Self {
        let rect = self.harness.get_by_label(label).rect();
        for (index, &(across, down)) in through.iter().enumerate() {
            let pos = rect.lerp_inside([across, down]);
            self.harness.event(egui::Event::PointerMoved(pos));
            if index == 0 || index + 1 == through.len() {
                let (button, modifiers) = (egui::PointerButton::Primary, Default::default());
                self.harness.event(egui::Event::PointerButton { pos, button, pressed: index == 0, modifiers });
            }
        }
        self.harness.run_ok();
        self
    }

    /// Clicks the field of this name, and not the words beside it.
    #[track_caller]
    fn field(&mut self, name: &str) -> &mut Self {
        let node = self.harness.query_all_by_label(name).rfind(is_control);
        node.unwrap_or_else(|| panic!("no field is called \"{name}\"")).scroll_to_me();
        self.harness.run_ok();
        self.harness.query_all_by_label(name).filter(is_control).for_each(|node| node.focus());
        self.harness.run_ok();
        self
    }

    /// A letter a frame, as people type.
    pub fn typing(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            self.harness.event(egui::Event::Text(letter.to_string()));
        }
        self.harness.run_ok();
        self
    }

    pub fn write(&mut self, field: &str, text: &str) -> &mut Self {
        self.field(field).typing(text)
    }

    pub fn dice(&mut self, dice: &str) -> &mut Self {
        self.enter("Type your dice", dice)
    }

    /// Types over what is in a field.
    pub fn replace(&mut self, field: &str, text: &str) -> &mut Self {
        self.field(field).press(egui::Modifiers::COMMAND, egui::Key::A).typing(text)
    }

    pub fn enter(&mut self, field: &str, text: &str) -> &mut Self {
        self.write(field, text).harness.key_press(egui::Key::Enter);
        self.harness.run();
        self
    }

    pub fn press(&mut self, modifiers: egui::Modifiers, key: egui::Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.harness.run_ok();
        self
    }

    /// Several events in one frame, where the harness would take a frame for each.
    pub fn at_once(&mut self, events: impl IntoIterator<Item = egui::Event>) {
        self.harness.input_mut().events.extend(events);
        self.harness.step();
    }

    pub fn drop_files(&mut self, folder: &Folder, names: &[&str]) -> &mut Self {
        for name in names {
            self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(folder.path(name))));
        }
        self.harness.step();
        self
    }

    /// Lets slow work finish.
    pub fn wait_for(&mut self, words: &str) -> &mut Self {
        let start = std::time::Instant::now();
        while !self.shows(words) {
            assert!(start.elapsed().as_secs() < 120, "never shown: {words}");
            std::thread::sleep(std::time::Duration::from_millis(20));
            self.harness.step();
        }
        self.harness.run_ok();
        self
    }

    pub fn label_starting(&self, words: &str) -> String {
        self.harness.query_all_by_label_contains(words).find_map(|node| node.accesskit_node().label()).unwrap()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    pub fn session(&self) -> &Session {
        self.harness.state().session().unwrap()
    }

    pub fn strength(&self, name: &str) -> u32 {
        self.session().view().formations().find(|(_, one)| *one.name == *name).unwrap().1.strength().0
    }
}
