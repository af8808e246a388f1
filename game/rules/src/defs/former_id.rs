//! The ids that a land has had, by which saves follow it through a rename.

use super::Sources;

/// One entry of [`Template::former_ids`](super::Template::former_ids): `crag` for the first land
/// that gave that id up, and `crag#2` for the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FormerId<'a> {
    pub id: &'a str,
    pub holder: u32,
}

impl<'a> FormerId<'a> {
    pub fn parse(text: &'a str) -> Self {
        let numbered = text.split_once('#');
        let numbered = numbered.and_then(|(id, holder)| Some((id, holder.parse().ok()?)));
        let (id, holder) = numbered.unwrap_or((text, 1));
        Self { id, holder }
    }
}

impl Sources {
    /// What to add to the [`former_ids`](super::Template::former_ids) of a land that gives up `id`.
    pub fn next_former_id(&self, id: &str) -> String {
        let templates = self.lands.values().filter_map(|it| it.template.as_ref());
        let former_ids = templates.flat_map(|template| &template.former_ids);
        let same = former_ids
            .map(|text| FormerId::parse(text))
            .filter(|former| former.id == id);
        match same.map(|former| former.holder).max() {
            Some(last) => format!("{id}#{}", last.saturating_add(1)),
            None => id.to_owned(),
        }
    }
}
