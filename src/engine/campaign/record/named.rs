//! A part of a war, with the name that it had on the day.

#[derive(Clone, Debug, PartialEq)]
pub struct Named<Id> {
    pub id: Id,
    pub name: String,
}

impl<Id> std::fmt::Display for Named<Id> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name.fmt(f)
    }
}
