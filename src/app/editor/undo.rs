/// A value with all that it has been.
#[derive(Debug)]
pub struct Undoable<T> {
    versions: Vec<T>,
    now: usize,
}

impl<T: Clone + PartialEq> Undoable<T> {
    pub fn new(value: T) -> Self {
        Self { versions: vec![value], now: 0 }
    }

    pub fn get(&self) -> &T {
        &self.versions[self.now]
    }

    /// Says whether it was a change. One that `continues` the last is undone with it.
    pub fn set(&mut self, value: T, continues: bool) -> bool {
        let is_change = value != *self.get();
        if is_change {
            self.versions.truncate(self.now + usize::from(!continues || self.now == 0));
            self.now = self.versions.len();
            self.versions.push(value);
        }
        is_change
    }

    pub fn can_undo(&self) -> bool {
        self.now > 0
    }

    pub fn can_redo(&self) -> bool {
        self.now + 1 < self.versions.len()
    }

    /// Says whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let can = self.can_undo();
        self.now -= usize::from(can);
        can
    }

    pub fn redo(&mut self) -> bool {
        let can = self.can_redo();
        self.now += usize::from(can);
        can
    }
}
