//! Chooses the one connected piece of a map's ground that is walked on. Y is up here.

use crate::{
    bake::BakedMap,
    conventions,
    geometry::{flip_y, mask_of},
    markers,
    notes::{Notes, quoted},
    request::Request,
};
use driftlands_project::layers::DOCKS;
use driftlands_rules::{Cell, Mask, Side, defs::Object};
use fxhash::FxHashMap;

/// A player's start counts as this many other things. Several share it, as they may be monsters'.
const START_WEIGHT: usize = 10;
/// A piece with fewer cells is a gap between walls, whatever stands in it.
const MIN_CELLS: usize = 9;
/// Each thing speaks for a piece against one that is this many times larger. So a caged chest
/// does not make its cage the land.
const SIZE_RATIO_PER_THING: usize = 10;

/// The connected pieces of the open ground.
struct Regions {
    cells: Vec<Vec<Cell>>,
    index_of: FxHashMap<Cell, usize>,
}

/// The piece of `open`, which must not be empty, that `--ground-at` names. Or else the first of
/// these: that with the map's docks, that of the last import, that with the map's things, the largest.
pub fn choose(
    open: &Mask,
    baked: &BakedMap,
    request: &Request,
    notes: &mut Notes,
) -> Result<Mask, String> {
    let regions = Regions::of(open);
    let docks = markers::from_map(baked, DOCKS);
    let last = request.last_ground();
    let (index, reason) = if let Some(text) = &request.options.ground_at {
        (regions.named(text)?, "that --ground-at names")
    } else if let Some(index) = docks.iter().find_map(|&dock| regions.at(dock)) {
        (index, "with the docks")
    } else if let Some(index) = last.and_then(|last| regions.most_like(&last.walkable)) {
        (index, "of the last import")
    } else if let Some(index) = regions.with_most_things(baked) {
        (index, "with most of the map's things")
    } else {
        (regions.largest(), "that is largest")
    };

    let cells = &regions.cells[index];
    let cut_off = regions.index_of.len() - cells.len();
    if cut_off > 0 {
        notes.add(format!(
            "{cut_off} cells of ground are cut off, and stay as scenery. The {} of the piece {reason} are walkable. --ground-at COLUMN,ROW picks another.",
            cells.len()
        ));
    }
    mask_of(cells)
}

/// Warns of the objects on other pieces of `open`. One in a wall or at sea, as a lamp or a boat is,
/// counts only if most objects cannot be reached.
pub fn warn_of_cut_off(objects: &[Object], open: &Mask, walkable: &Mask, notes: &mut Notes) {
    let mut cut_off = Vec::from_iter(objects.iter().filter(|object| !object.touches(walkable)));
    if 2 * cut_off.len() <= objects.len() {
        cut_off.retain(|object| object.touches(open));
    }
    if cut_off.is_empty() {
        return;
    }
    let mut text = format!(
        "Objects are cut off from the walkable ground: {}. A preview shows why.",
        quoted(cut_off.iter().map(|object| object.id.as_str()))
    );
    if let Some(object) = cut_off.iter().find(|object| open.contains(object.cell)) {
        let Cell { x, y } = flip_y(object.cell);
        text += &format!(" --ground-at {x},{y} picks the piece of `{}`.", object.id);
    }
    notes.warn(&text);
}

impl Regions {
    fn of(open: &Mask) -> Self {
        let mut cells = Vec::new();
        let mut index_of = FxHashMap::default();
        for first in open.cells() {
            let mut region = Vec::new();
            let mut stack = vec![first];
            while let Some(cell) = stack.pop() {
                if open.contains(cell) && !index_of.contains_key(&cell) {
                    index_of.insert(cell, cells.len());
                    region.push(cell);
                    stack.extend(Side::ALL.map(|side| cell.toward(side)));
                }
            }
            if !region.is_empty() {
                cells.push(region);
            }
        }
        Self { cells, index_of }
    }

    fn at(&self, cell: Cell) -> Option<usize> {
        self.index_of.get(&cell).copied()
    }

    /// `text` is a cell of the map, as `COLUMN,ROW`.
    fn named(&self, text: &str) -> Result<usize, String> {
        let (column, row) = text.split_once(',').unwrap_or_default();
        let (Ok(x), Ok(y)) = (column.trim().parse(), row.trim().parse()) else {
            return Err(format!(
                "`{text}` is no cell. Give --ground-at COLUMN,ROW, such as 5,4"
            ));
        };
        self.at(flip_y(Cell::new(x, y))).ok_or_else(|| {
            format!(
                "--ground-at names {x},{y}, which is a wall or has no floor. If that flag is remembered from the last import, a blank one clears it"
            )
        })
    }

    /// Of pieces that are equally large, the first.
    fn largest(&self) -> usize {
        let indices = (0..self.cells.len()).rev();
        let largest = indices.max_by_key(|&index| self.cells[index].len());
        largest.unwrap_or_default()
    }

    /// By the share of cells in common, so that a sea does not win when its island is moved.
    fn most_like(&self, last: &Mask) -> Option<usize> {
        let last_count = last.cells().count();
        let mut best = None;
        let mut best_share = 0.0;
        for (index, cells) in self.cells.iter().enumerate() {
            let shared = cells.iter().filter(|&&cell| last.contains(cell)).count();
            let share = shared as f32 / (cells.len() + last_count - shared) as f32;
            if share > best_share {
                best = Some(index);
                best_share = share;
            }
        }
        best
    }

    fn with_most_things(&self, baked: &BakedMap) -> Option<usize> {
        let mut weights = vec![0; self.cells.len()];
        for (span, weight) in things(baked) {
            for index in self.beside(span) {
                weights[index] += weight;
            }
        }
        let largest = self.largest();
        // Where the things are spread evenly, size decides.
        weights[largest] += weights[largest] / 2;
        let largest = self.cells[largest].len();
        let size = |index: usize| self.cells[index].len();
        (0..self.cells.len())
            .filter(|&index| size(index) >= MIN_CELLS)
            .filter(|&index| size(index) * weights[index] * SIZE_RATIO_PER_THING >= largest)
            .max_by_key(|&index| (weights[index], size(index)))
    }

    /// The piece under the middle of a thing, or else those at its sides. `span` is in the map's grid.
    fn beside(&self, [first, last]: [Cell; 2]) -> Vec<usize> {
        let x = first.x.midpoint(last.x);
        let y = first.y.midpoint(last.y);
        let at = |[x, y]: [i32; 2]| self.at(flip_y(Cell::new(x, y)));
        if let Some(index) = at([x, y]) {
            return vec![index];
        }
        let sides = [
            [first.x.saturating_sub(1), y],
            [last.x.saturating_add(1), y],
            [x, first.y.saturating_sub(1)],
            [x, last.y.saturating_add(1)],
        ];
        let mut indices = Vec::from_iter(sides.into_iter().filter_map(at));
        indices.sort_unstable();
        indices.dedup();
        indices
    }
}

/// The first and last cell of each object, marker and start, in the map's grid, and its weight.
fn things(baked: &BakedMap) -> Vec<([Cell; 2], usize)> {
    let mut things = Vec::new();
    let mut starts = Vec::new();
    for placed in &baked.objects {
        let object = placed.object;
        if conventions::is_start(&object.class) || conventions::is_start(&object.name) {
            starts.push(placed.span);
        } else {
            things.push((placed.span, 1));
        }
    }
    for &cell in baked.markers.values().flatten() {
        things.push(([cell; 2], 1));
    }
    for surface in &baked.surfaces {
        if conventions::is_start(&surface.layer.name)
            && let Some(&cell) = surface.filled.first().or(surface.partial.first())
        {
            starts.push([cell; 2]);
        }
    }
    for &span in &starts {
        things.push((span, START_WEIGHT.div_ceil(starts.len())));
    }
    things
}
