//! Renaming and removing nodes of a prefab that a designer has saved, leaving every other line as
//! it is. Fyrox's reader is not used, so this is safe outside a worker.

use super::VisitorTree;
use driftlands_project::files::check_whole;

pub(super) const RECORDS: [&str; 5] = ["__ROOT__", "Scene", "Graph", "Pool", "Records"];
/// Far deeper than a scene goes. It bounds the recursion on a damaged file.
const MAX_DEPTH: usize = 200;

impl VisitorTree {
    /// Parses a file in the text format. It is `None` unless writing the tree gives the same lines.
    pub fn from_saved_text(bytes: &[u8]) -> Option<Self> {
        check_whole(bytes).ok()?;
        let text = str::from_utf8(bytes).ok()?.replace("\r\n", "\n");
        let mut lines = text.lines().map(str::trim_ascii_start);
        let mut depth: usize = 0;
        let mut is_after_node = false;
        for line in lines.clone() {
            match line {
                "{" if is_after_node && depth < MAX_DEPTH => depth += 1,
                "{" => return None,
                "}" => depth = depth.checked_sub(1)?,
                _ => {}
            }
            is_after_node = line.ends_with(']');
        }
        let tree = Self {
            line: lines.next()?.to_owned(),
            children: Self::parse_children(&mut lines),
        };
        (tree.to_saved_text() == text).then_some(tree)
    }

    /// The file as Fyrox's text writer lays it out.
    pub fn to_saved_text(&self) -> String {
        let mut text = format!("{}\n", self.line);
        for child in &self.children {
            child.write_indented(0, &mut text);
        }
        text
    }

    fn write_indented(&self, depth: usize, text: &mut String) {
        let indent = "\t".repeat(depth);
        text.push_str(&indent);
        text.push_str(&self.line);
        if self.children.is_empty() {
            text.push_str("{}\n");
            return;
        }
        text.extend(["\n", &indent, "{\n"]);
        for child in &self.children {
            child.write_indented(depth + 1, text);
        }
        text.extend([&indent, "}\n"]);
    }

    /// The index of the handle of each scene node that is called `name`.
    pub fn scene_nodes_named(&mut self, name: &str) -> Vec<u32> {
        let mut found = Vec::new();
        let Some(records) = self.find(&RECORDS) else {
            return found;
        };
        for record in &mut records.children {
            if let Ok(index) = record.name().trim_start_matches("Item").parse()
                && let Some(base) = record.base()
                && base.line.contains(&name_field(name))
            {
                found.push(index);
            }
        }
        found
    }

    /// Both names must be ones that the text format does not escape.
    pub fn rename_scene_node(&mut self, index: u32, name: &str, new_name: &str) {
        if let Some(base) = self.record(index).and_then(Self::base) {
            base.line = base.line.replace(&name_field(name), &name_field(new_name));
        }
    }

    /// Gives false, and changes nothing, if the node has children.
    pub fn remove_scene_node(&mut self, index: u32) -> bool {
        let Some(record) = self.record(index) else {
            return false;
        };
        let children = record.base().and_then(|base| base.find(&["Children"]));
        if children.is_none_or(|list| !list.children.is_empty()) {
            return false;
        }
        if let Some(payload) = record.find(&["Payload"]) {
            payload.set_none();
        }
        let Some(records) = self.find(&RECORDS) else {
            return false;
        };
        let handle = format!("[Index<u32:{index}>");
        for record in &mut records.children {
            if let Some(list) = record.base().and_then(|base| base.find(&["Children"])) {
                list.children.retain(|child| !child.line.contains(&handle));
                list.renumber_items("Length");
            }
        }
        true
    }

    fn record(&mut self, index: u32) -> Option<&mut Self> {
        self.find(&RECORDS)?.find(&[&format!("Item{index}")])
    }

    /// Of a record of the graph, the part of its scene node that has the name and the children.
    pub(super) fn base(&mut self) -> Option<&mut Self> {
        let path = self.path_to_base()?;
        self.find(&Vec::from_iter(path.iter().map(String::as_str)))
    }
}

fn name_field(name: &str) -> String {
    format!("[Name<str:\"{name}\">")
}
