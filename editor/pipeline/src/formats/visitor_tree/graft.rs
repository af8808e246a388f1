//! Bringing the nodes of a fresh prefab into a saved one, and leaving its other nodes as they are.

use super::{VisitorTree, saved_text::RECORDS};
use driftlands::LandObject;
use fyrox::core::type_traits::TypeUuidProvider;

/// From a tile map's record to the pointer to its tiles, and to the field that has that.
const TILE_DATA: [&str; 7] = [
    "Payload", "Data", "NodeData", "Tiles", "Value", "Data", "Embedded",
];
const TILES: &[&str] = TILE_DATA.split_at(4).0;

/// Where a node is in the pool of a graph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct NodeHandle {
    pub index: u32,
    pub generation: u32,
}

impl VisitorTree {
    /// `fresh` is a root with tile maps and objects directly under it. `places` has, for each of
    /// those, the index of the node here that it updates, or `None` to add it. The nodes `stale`
    /// are taken out. It gives `None` if either tree is no scene.
    pub fn graft(&mut self, mut fresh: Self, places: &[Option<u32>], stale: &[u32]) -> Option<()> {
        let root = self
            .find(&["__ROOT__", "Scene", "Graph", "Root"])?
            .handle()?;
        let mut last_pointer = self.highest_pointer();
        let records = self.find(&RECORDS)?;
        records.renumber_items("Length");

        // The handle that each node of `fresh` will have here.
        let mut handles = vec![root];
        let mut next_index = records.children.len() as u32;
        for place in places {
            if let Some(index) = *place {
                let record = records.children.get(index as usize)?;
                let generation = record.field_value("[Generation<u32:")?.parse().ok()?;
                handles.push(NodeHandle { index, generation });
            } else {
                handles.push(NodeHandle {
                    index: next_index,
                    generation: 1,
                });
                next_index += 1;
            }
        }

        let mut fresh_records = std::mem::take(&mut fresh.find(&RECORDS)?.children).into_iter();
        let pivot_type = fresh_records
            .next()?
            .find(&["Payload", "Data"])?
            .line
            .clone();
        for ((mut record, place), &handle) in fresh_records.zip(places).zip(&handles[1..]) {
            record.replace_handles(&handles);
            if let Some(tiles) = record.find(&TILE_DATA) {
                last_pointer += 1;
                tiles.line = format!("Embedded[Id<u64:{last_pointer}>]");
            }
            if place.is_some() {
                records.children[handle.index as usize].update_node(record)?;
                continue;
            }
            record.line = format!("Item{}[Generation<u32:1>]", handle.index);
            records.children.push(record);
            let children = records
                .children
                .get_mut(root.index as usize)?
                .base()?
                .find(&["Children"])?;
            let mut child = Self::leaf(&format!("Item{}[]", children.children.len()));
            child.set_handle(handle);
            children.children.push(child);
        }
        records.renumber_items("Length");
        let root_node = records.children.get_mut(root.index as usize)?;
        root_node
            .base()?
            .find(&["Children"])?
            .renumber_items("Length");

        for &index in stale {
            records.take_out_node(index, &pivot_type)?;
        }
        Some(())
    }

    /// Gives this record's node the place of the node of `fresh`, and its tiles or its object.
    fn update_node(&mut self, mut fresh: Self) -> Option<()> {
        *self.base()?.find(&["Transform"])? = fresh.base()?.find(&["Transform"])?.clone();
        // The pointer stays, so that the same map gives the same file.
        if let Some(old) = self.find(&TILE_DATA).filter(|old| !old.children.is_empty()) {
            fresh.find(&TILE_DATA)?.line.clone_from(&old.line);
        }
        if let Some(tiles) = fresh.find(TILES) {
            *self.find(TILES)? = std::mem::take(tiles);
            return Some(());
        }
        let new_script = fresh.base()?.find(&["Scripts"])?.children.pop()?;
        let scripts = &mut self.base()?.find(&["Scripts"])?.children;
        scripts
            .iter_mut()
            .find(|script| script.is_object_script())?
            .children = new_script.children;
        Some(())
    }

    /// Removes a node from these records. One that has children stays for their sake, as a pivot.
    fn take_out_node(&mut self, index: u32, pivot_type: &str) -> Option<()> {
        let record = self.children.get_mut(index as usize)?;
        let mut base = record.base()?.clone();
        if !base.find(&["Children"])?.children.is_empty() {
            let scripts = base.find(&["Scripts"])?;
            scripts.children.retain(|script| !script.is_object_script());
            scripts.renumber_items("Length");
            base.line = format!("NodeData{}", base.fields());
            let data = record.find(&["Payload", "Data"])?;
            pivot_type.clone_into(&mut data.line);
            data.children = vec![base];
            return Some(());
        }
        record.find(&["Payload"])?.set_none();
        let parent = base.find(&["Parent"])?.handle()?;
        let siblings = self
            .children
            .get_mut(parent.index as usize)?
            .base()?
            .find(&["Children"])?;
        siblings
            .children
            .retain(|child| child.handle().is_none_or(|child| child.index != index));
        siblings.renumber_items("Length");
        Some(())
    }

    /// A file numbers its shared pointers, and Fyrox reads two of one number as one.
    fn highest_pointer(&self) -> u64 {
        let own = self
            .field_value("[Id<u64:")
            .and_then(|id| id.parse::<u32>().ok());
        let below = self.children.iter().map(Self::highest_pointer);
        below.fold(own.map_or(0, u64::from), u64::max)
    }

    pub(super) fn is_object_script(&self) -> bool {
        self.field_value("[TypeUuid<uuid:") == Some(&LandObject::type_uuid().to_string())
    }

    /// Replaces each handle at or under this with the one of `handles` at its index.
    fn replace_handles(&mut self, handles: &[NodeHandle]) {
        if let Some(old) = self.handle()
            && let Some(&new) = handles.get(old.index as usize)
        {
            self.set_handle(new);
        }
        for child in &mut self.children {
            child.replace_handles(handles);
        }
    }

    /// The handle that this holds, unless that is Fyrox's `NONE`.
    pub(super) fn handle(&self) -> Option<NodeHandle> {
        let numbers = self
            .fields()
            .strip_prefix("[Index<u32:")?
            .strip_suffix(">]")?;
        let (index, generation) = numbers.split_once(">Generation<u32:")?;
        let handle = NodeHandle {
            index: index.parse().ok()?,
            generation: generation.parse().ok()?,
        };
        (handle.generation != 0).then_some(handle)
    }

    pub(super) fn set_handle(&mut self, NodeHandle { index, generation }: NodeHandle) {
        self.line = format!(
            "{}[Index<u32:{index}>Generation<u32:{generation}>]",
            self.name()
        );
    }

    pub(super) fn fields(&self) -> &str {
        &self.line[self.name().len()..]
    }
}
