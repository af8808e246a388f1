//! Turning a [`Scene`] back into a file.

use super::{ITEM, NODE_FIELD, NodeId, POOL, Part, Scene, Slot, pointers};
use std::collections::HashMap;

impl Scene {
    /// The file, in the text format. A node with no slot gets a new one, and a handle to a node
    /// that is gone leads nowhere.
    pub fn to_text(&self) -> String {
        let slots = self.filled_slots();
        let mut records = Vec::new();
        let mut handles = HashMap::new();
        for (index, slot) in slots.iter().enumerate() {
            let mut payload = Part::new("Payload", &[("IsSome", "u8:0")]);
            if let Some(id) = &slot.node {
                payload = Part::new("Payload", &[("IsSome", "u8:1")]);
                payload.children.push(self.nodes[id].to_part());
                handles.insert(id, (index, slot.generation.as_str()));
            }
            let mut record = Part::new(ITEM, &[("Generation", &slot.generation)]);
            record.children.push(payload);
            records.push(record);
        }
        let mut file = self.rest.clone();
        if let Some(pool) = file.at_mut(&POOL) {
            let empty_list = |name| Part::new(name, &[("Length", "u32:0")]);
            pool.children = vec![empty_list("Records"), empty_list("FreeStack")];
            pool.children[0].set_items(records);
        }
        number_handles(&mut file, &handles);
        pointers::number(&mut file, &mut HashMap::new());
        file.to_file().to_saved_text()
    }

    /// The slots, with one for each node and for no other.
    fn filled_slots(&self) -> Vec<Slot> {
        let mut slots = self.slots.clone();
        let mut homeless = std::collections::BTreeSet::from_iter(self.nodes.keys());
        for slot in &mut slots {
            slot.node.take_if(|id| !homeless.remove(id));
        }
        slots.extend(homeless.into_iter().map(|id| Slot {
            generation: "u32:1".to_owned(),
            node: Some(id.clone()),
        }));
        slots
    }
}

fn number_handles(part: &mut Part, handles: &HashMap<&NodeId, (usize, &str)>) {
    if let [(name, id)] = &part.fields[..]
        && name == NODE_FIELD
    {
        let (index, generation) = handles.get(id).copied().unwrap_or((0, "u32:0"));
        let index = format!("u32:{index}");
        part.fields = Part::new("", &[("Index", &index), ("Generation", generation)]).fields;
    }
    for child in &mut part.children {
        number_handles(child, handles);
    }
}
