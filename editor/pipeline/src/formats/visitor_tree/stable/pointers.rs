//! Shared pointers. A file numbers them, and has the data of each only where it is first read.

use super::VisitorTree;
use std::collections::{HashMap, HashSet};

/// The data of each pointer of a file, by its number.
type Pointees = HashMap<u64, Vec<VisitorTree>>;

/// The data of the pointers of two files, held apart while the saved one is put in order.
pub struct Pointers {
    saved: Pointees,
    old: Pointees,
    /// For each number of the saved file, the one that it has been given.
    given: HashMap<u64, u64>,
    /// The highest that is given, or is in the old file.
    highest: u64,
}

impl Pointers {
    /// Takes the data out of both trees. It gives `None` if a script's own field cannot be told
    /// from a pointer.
    pub fn take(saved: &mut VisitorTree, old: &mut VisitorTree) -> Option<Self> {
        let mut pointers = Self {
            saved: take_pointees(saved)?,
            old: take_pointees(old).unwrap_or_default(),
            given: HashMap::new(),
            highest: 0,
        };
        pointers.highest = old.highest_number();
        for node in pointers.old.values().flatten() {
            pointers.highest = pointers.highest.max(node.highest_number());
        }
        Some(pointers)
    }

    /// If `node` is a pointer, gives it the number of `old` where it can, and its data if this is its
    /// first use. It then also gives `old` with its data.
    pub fn put_back(
        &mut self,
        node: &mut VisitorTree,
        old: Option<&VisitorTree>,
    ) -> Option<VisitorTree> {
        let number = node.pointer()?;
        let old_number = old.and_then(VisitorTree::pointer);
        let mut old_pointee = None;
        if !self.given.contains_key(&number) {
            let is_free = |old_number: &u64| !self.given.values().any(|given| given == old_number);
            let new_number = old_number.filter(is_free).unwrap_or_else(|| {
                self.highest += 1;
                self.highest
            });
            self.given.insert(number, new_number);
            if let Some(data) = self.saved.remove(&number) {
                node.children = data;
            }
            old_pointee = self.old.remove(&new_number).map(|children| VisitorTree {
                line: String::new(),
                children,
            });
        }
        node.line = format!("{}[Id<u64:{}>]", node.name(), self.given[&number]);
        old_pointee
    }
}

/// Takes the data of each embedded resource out of `tree`. Any other pointer must have one use
/// only, because a second use looks like a struct with one field, `id`.
fn take_pointees(tree: &mut VisitorTree) -> Option<Pointees> {
    let mut pointees = Pointees::new();
    let mut others = HashSet::new();
    let mut lookalikes = HashSet::new();
    let mut to_search = vec![&*tree];
    while let Some(node) = to_search.pop() {
        if let Some(number) = node.number().filter(|_| node.name() != "Embedded") {
            match node.pointer() {
                Some(_) => others.insert(number),
                None => node.children.is_empty() && lookalikes.insert(number),
            };
        }
        to_search.extend(&node.children);
    }
    if !others.is_disjoint(&lookalikes) {
        return None;
    }
    tree.move_pointees(&mut pointees);
    Some(pointees)
}

impl VisitorTree {
    fn move_pointees(&mut self, pointees: &mut Pointees) {
        for child in &mut self.children {
            child.move_pointees(pointees);
        }
        if self.name() == "Embedded"
            && let Some(number) = self.pointer()
            && !self.children.is_empty()
        {
            let data = std::mem::take(&mut self.children);
            pointees.entry(number).or_insert(data);
        }
    }

    fn number(&self) -> Option<u64> {
        let digits = self.fields().strip_prefix("[Id<u64:")?.strip_suffix(">]")?;
        digits.parse::<u32>().ok().map(u64::from)
    }

    /// The number of this, if it is surely a pointer.
    fn pointer(&self) -> Option<u64> {
        let is_pointer = match self.children.first().map(Self::name) {
            Some(name) => matches!(name, "ArcData" | "RcData"),
            None => self.name() == "Embedded",
        };
        self.number().filter(|_| is_pointer)
    }

    fn highest_number(&self) -> u64 {
        let below = self.children.iter().map(Self::highest_number);
        below.fold(self.pointer().unwrap_or(0), u64::max)
    }

    pub(super) fn has_pointer(&self) -> bool {
        self.highest_number() > 0
    }
}
