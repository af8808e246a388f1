//! [`Part`]: a node of a Fyrox file with its fields taken apart, for comparing and merging.

use super::VisitorTree;
use base64::prelude::{BASE64_STANDARD, Engine};

/// The name of each entry of a list, which a file follows with its index.
pub const ITEM: &str = "Item";

/// Equal data gives equal parts: the entries of a list have no numbers, and those of a map are sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Part {
    pub name: String,
    /// Each field's name, and its `type:value`.
    pub fields: Vec<(String, String)>,
    pub children: Vec<Part>,
}

impl Part {
    pub fn new(name: &str, fields: &[(&str, &str)]) -> Self {
        let owned = |(name, value): &(&str, &str)| (name.to_string(), value.to_string());
        Self {
            name: name.to_owned(),
            fields: fields.iter().map(owned).collect(),
            children: Vec::new(),
        }
    }

    /// The whole file, as a part whose name is its first line.
    pub fn of_file(tree: &VisitorTree) -> Result<Self, String> {
        let mut file = Self::new(&tree.line, &[]);
        for child in &tree.children {
            file.children.push(Self::of(child)?);
        }
        Ok(file)
    }

    fn of(tree: &VisitorTree) -> Result<Self, String> {
        let mut part = Self::new(tree.name(), &[]);
        part.fields = split_fields(&tree.line[part.name.len()..])
            .ok_or_else(|| format!("the fields of `{}` cannot be read", part.name))?;
        for child in &tree.children {
            part.children.push(Self::of(child)?);
        }
        part.drop_item_numbers()?;
        Ok(part)
    }

    fn drop_item_numbers(&mut self) -> Result<(), String> {
        let number = |item: &Self| item.name.strip_prefix(ITEM)?.parse::<usize>().ok();
        if !self.has_length() || self.children.iter().any(|item| number(item).is_none()) {
            return Ok(());
        }
        // With no entries, this may be a script's own field called `Length`.
        if self.children.is_empty() {
            return Ok(());
        }
        self.children.sort_by_key(number);
        let length = self.children.len();
        let is_numbered = self.children.iter().map(number).eq((0..length).map(Some));
        if !is_numbered || self.fields[0].1 != format!("u32:{length}") {
            return Err(format!(
                "the list `{}` does not have the entries that it says it has",
                self.name
            ));
        }
        for item in &mut self.children {
            item.name = ITEM.to_owned();
        }
        if self.field("Count").is_some() {
            self.children.sort_by_cached_key(Self::map_key);
        }
        Ok(())
    }

    fn has_length(&self) -> bool {
        matches!(&self.fields[..], [(name, value)]
            if (name == "Length" || name == "Count") && value.starts_with("u32:"))
    }

    pub fn is_list(&self) -> bool {
        self.has_length() && self.children.iter().all(|item| item.name == ITEM)
    }

    /// Replaces the entries of a list.
    pub fn set_items(&mut self, items: Vec<Self>) {
        if let Some((_, length)) = self.fields.first_mut() {
            *length = format!("u32:{}", items.len());
        }
        self.fields.truncate(1);
        self.children = items;
    }

    /// The key of an entry of a map.
    pub fn map_key(&self) -> Option<String> {
        match self.field("Key") {
            Some(key) => Some(key.to_owned()),
            None => self.at(&["Key"]).map(|key| format!("{key:?}")),
        }
    }

    /// The inverse of [`of_file`](Self::of_file).
    pub fn to_file(&self) -> VisitorTree {
        VisitorTree {
            line: self.name.clone(),
            children: self.child_trees(),
        }
    }

    fn child_trees(&self) -> Vec<VisitorTree> {
        let is_list = self.is_list();
        let mut trees = Vec::new();
        for (index, child) in self.children.iter().enumerate() {
            let mut line = child.name.clone();
            if is_list {
                line += &index.to_string();
            }
            line.push('[');
            for (name, value) in &child.fields {
                line += &format!("{name}<{value}>");
            }
            line.push(']');
            let children = child.child_trees();
            trees.push(VisitorTree { line, children });
        }
        trees
    }

    pub fn field(&self, name: &str) -> Option<&str> {
        let (_, value) = self.fields.iter().find(|(other, _)| other == name)?;
        Some(value)
    }

    /// A field that is a string, as the file spells it.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.field(name)?.strip_prefix("str:\"")?.strip_suffix('"')
    }

    /// A string that is stored as bytes, because Fyrox's text would change it.
    pub fn text_in_bytes(&self, name: &str) -> Option<String> {
        let base64 = self.at(&[name])?.field("Data")?.strip_prefix("data:")?;
        String::from_utf8(BASE64_STANDARD.decode(base64).ok()?).ok()
    }

    /// It does nothing if there is no such field.
    pub fn set_field(&mut self, name: &str, value: String) {
        if let Some(field) = self.fields.iter_mut().find(|(other, _)| other == name) {
            field.1 = value;
        }
    }

    /// The part that `path` leads to, by the name of one child after another.
    pub fn at(&self, path: &[&str]) -> Option<&Self> {
        let mut part = self;
        for name in path {
            part = part.children.iter().find(|child| child.name == *name)?;
        }
        Some(part)
    }

    pub fn at_mut(&mut self, path: &[&str]) -> Option<&mut Self> {
        let mut part = self;
        for name in path {
            part = part.children.iter_mut().find(|child| child.name == *name)?;
        }
        Some(part)
    }
}

/// Takes `[Name<type:value>…]` apart.
fn split_fields(text: &str) -> Option<Vec<(String, String)>> {
    let mut rest = text.strip_prefix('[')?.strip_suffix(']')?;
    let mut fields = Vec::new();
    while !rest.is_empty() {
        let (name, value) = rest.split_once('<')?;
        let end = match value.strip_prefix("str:\"") {
            Some(string) => "str:\"\"".len() + closing_quote(string)?,
            None => value.find('>')?,
        };
        fields.push((name.to_owned(), value[..end].to_owned()));
        rest = &value[end + 1..];
    }
    Some(fields)
}

/// Fyrox escapes a quote and not a backslash, so a string that ends in one seems to have no end.
fn closing_quote(string: &str) -> Option<usize> {
    let ends = || string.match_indices("\">").map(|(at, _)| at);
    let unescaped = ends().find(|&at| !string[..at].ends_with('\\'));
    unescaped.or_else(|| ends().next())
}
