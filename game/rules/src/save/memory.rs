//! Moving a save's things between a docked land and its template's memory.

use super::{Save, SavedEntity, SavedIsland, SavedTemplate};
use crate::{Cell, Point, TemplateId};

impl SavedEntity {
    pub fn position(&self) -> Point {
        Point::new(f32::from_bits(self.at[0]), f32::from_bits(self.at[1]))
    }

    pub fn set_position(&mut self, at: Point) {
        self.at = [at.x.to_bits(), at.y.to_bits()];
    }

    /// Keeps it in its place on an island that now lies at `offset`.
    pub fn move_with_island(&mut self, offset: Cell) {
        let moved_by = offset - Cell::from(self.island_offset);
        self.set_position(self.position() + Point::from(moved_by));
        self.island_offset = offset.into();
    }
}

impl Save {
    /// What the land `id` remembers. One that remembers nothing yet gets an empty record.
    pub(crate) fn memory_of(&mut self, id: &str) -> &mut SavedIsland {
        let templates = &mut self.things.memory.templates;
        let index = templates.iter().position(|it| it.id == id);
        let index = index.unwrap_or_else(|| {
            templates.push(SavedTemplate {
                id: id.to_owned(),
                is_missing: false,
                things: SavedIsland::default(),
            });
            templates.len() - 1
        });
        &mut templates[index].things
    }

    /// Which land docked land `index` is.
    pub(crate) fn template_of_land(&self, index: usize) -> Option<TemplateId> {
        let id = self.lands[index].id;
        Some(self.schedule.docking(id.socket, id.cycle)?.template)
    }

    /// Puts the kept things of docked land `index` to rest, as its leaving would.
    pub(crate) fn put_to_rest(&mut self, index: usize) {
        let Some(template) = self.template_of_land(index) else {
            return;
        };
        let entities = &mut self.lands[index].things.entities;
        for mut thing in Vec::from_iter(entities.extract_if(.., |thing| thing.kept)) {
            thing.move_with_island(Cell::default());
            self.memory_of(&template).entities.push(thing);
        }
    }
}
