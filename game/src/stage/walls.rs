//! The shapes of the walls around a walkable area.
//!
//! Each straight run of coast is one convex polygon, however long, because a box that slides along
//! a wall stops dead at a seam. The polygons lie on the unwalkable side, and are mitred so that
//! none ends flush with another's face.

use driftlands_rules::{Cell, Mask, Point, Side};
use fyrox::fxhash::FxHashSet;
use std::{
    array,
    hash::{DefaultHasher, Hash, Hasher},
};

/// Cells along a side of the square whose runs share one collider.
const CHUNK_SIDE: i32 = 32;
/// How many cells away a change to the ground can alter a wall.
const REACH: i32 = 2;
/// How far a wall reaches into the unwalkable cells.
const DEPTH: f32 = 0.45;
/// How far a run stops short of an outer corner.
const CORNER_GAP: f32 = 0.02;
/// At a joint, a pier's wall and a land's wall meet in line. Each slopes away by this much over its
/// last half cell, so that a body is led across.
const JOINT_SLOPE: f32 = 0.03;

/// Three cell edges that have no wall, because a shore gate stands there.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub middle: Cell,
    pub side: Side,
}

/// A triangle mesh, in cells.
#[derive(Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// A number that differs between two meshes that do.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for vertex in &self.vertices {
            (vertex.x.to_bits(), vertex.y.to_bits()).hash(&mut hasher);
        }
        self.triangles.hash(&mut hasher);
        hasher.finish()
    }
}

/// The walls of one area, made a chunk at a time.
pub struct Walls<'a, F> {
    pub is_ground: F,
    /// The south-west cell of chunk `[0, 0]`.
    pub origin: Cell,
    pub openings: &'a [Opening],
}

/// The walls around `walkable`, with nothing built on it.
pub fn around<'a>(walkable: &'a Mask, openings: &'a [Opening]) -> Walls<'a, impl Fn(Cell) -> bool> {
    Walls {
        is_ground: |cell| walkable.contains(cell),
        origin: walkable.low(),
        openings,
    }
}

/// The chunks that cover `walkable`.
pub fn chunks_of(walkable: &Mask) -> impl ExactSizeIterator<Item = Cell> + use<> {
    let size = walkable.high() - walkable.low() + Cell::new(CHUNK_SIDE, CHUNK_SIDE);
    let columns = size.x / CHUNK_SIDE;
    (0..columns * (size.y / CHUNK_SIDE))
        .map(move |index| Cell::new(index % columns, index / columns))
}

impl<F: Fn(Cell) -> bool> Walls<'_, F> {
    /// The runs that start in `chunk`, each whole, wherever it ends.
    pub fn chunk(&self, chunk: Cell) -> Mesh {
        let mut mesh = Mesh::default();
        let low = self.origin + Cell::new(chunk.x * CHUNK_SIDE, chunk.y * CHUNK_SIDE);
        let rows: [u64; CHUNK_SIDE as usize + 2] =
            array::from_fn(|y| self.ground_bits(low + Cell::new(-1, y as i32 - 1)));
        for (y, &[south, row, north]) in (0..).zip(rows.array_windows()) {
            // Most cells have ground all round them, or are water, and start no run.
            let at_edge = row & !(south & north & (row << 1) & (row >> 1));
            for x in (0..CHUNK_SIDE).filter(|x| at_edge & (2 << x) != 0) {
                self.add_runs_from(low + Cell::new(x, y), &mut mesh);
            }
        }
        mesh
    }

    /// A bit for each cell of ground from `west` on, across a chunk and one cell to either side.
    fn ground_bits(&self, west: Cell) -> u64 {
        let mut bits = 0;
        for x in 0..CHUNK_SIDE + 2 {
            bits |= u64::from((self.is_ground)(west + Cell::new(x, 0))) << x;
        }
        bits
    }

    /// The chunks whose runs may differ now that the ground has changed at `cells`: those nearby,
    /// and those where a run starts that reaches into one of these.
    pub fn chunks_altered_by(&self, cells: impl Iterator<Item = Cell>) -> FxHashSet<Cell> {
        let mut touched = FxHashSet::default();
        for cell in cells {
            for corner in [
                [-REACH, -REACH],
                [-REACH, REACH],
                [REACH, -REACH],
                [REACH, REACH],
            ] {
                touched.insert(self.chunk_at(cell + corner.into()));
            }
        }
        let mut altered = touched.clone();
        for &chunk in &touched {
            for cell in self.cells_of(chunk) {
                for side in Side::ALL {
                    let back = side.left().opposite();
                    if self.chunk_at(cell.toward(back)) != chunk && self.has_wall(cell, side) {
                        altered.insert(self.chunk_at(self.end_of_run(cell, side, back)));
                    }
                }
            }
        }
        altered
    }

    fn chunk_at(&self, cell: Cell) -> Cell {
        let Cell { x, y } = cell - self.origin;
        Cell::new(x.div_euclid(CHUNK_SIDE), y.div_euclid(CHUNK_SIDE))
    }

    fn cells_of(&self, chunk: Cell) -> impl Iterator<Item = Cell> + use<F> {
        let low = self.origin + Cell::new(chunk.x * CHUNK_SIDE, chunk.y * CHUNK_SIDE);
        (0..CHUNK_SIDE).flat_map(move |y| (0..CHUNK_SIDE).map(move |x| low + Cell::new(x, y)))
    }

    /// The last cell toward `end` of the run that has the wall on this `side` of `cell`.
    fn end_of_run(&self, mut cell: Cell, side: Side, end: Side) -> Cell {
        while self.has_wall(cell.toward(end), side) {
            cell = cell.toward(end);
        }
        cell
    }

    /// Adds each run whose first cell is `cell`.
    fn add_runs_from(&self, cell: Cell, mesh: &mut Mesh) {
        for side in Side::ALL {
            if !self.has_wall(cell, side)
                || self.has_wall(cell.toward(side.left().opposite()), side)
            {
                continue;
            }
            let beyond = cell.toward(side);
            if !self.is_lone_rock(beyond) {
                self.add_run(cell, side, mesh);
            } else if side == Side::North {
                add_square(beyond, mesh);
            }
        }
    }

    /// Whether `cell` is one unwalkable cell with ground all round it. One square then does for
    /// its four runs, in a quarter of the triangles.
    fn is_lone_rock(&self, cell: Cell) -> bool {
        // With a corner against another rock, its face would end flush with that one's.
        Side::ALL.into_iter().all(|side| {
            let neighbour = cell.toward(side);
            self.has_wall(neighbour, side.opposite())
                && (self.is_ground)(neighbour.toward(side.left()))
        })
    }

    fn is_open(&self, cell: Cell, side: Side) -> bool {
        self.openings
            .iter()
            .any(|opening| opening.side == side && opening.middle.abreast(side).contains(&cell))
    }

    fn has_wall(&self, cell: Cell, side: Side) -> bool {
        (self.is_ground)(cell) && !(self.is_ground)(cell.toward(side)) && !self.is_open(cell, side)
    }

    /// Adds the run that starts at `first` and goes to the left of someone who faces `side`.
    fn add_run(&self, first: Cell, side: Side, mesh: &mut Mesh) {
        let along = side.left();
        let last = self.end_of_run(first, side, along);
        let base = mesh.vertices.len() as u32;
        self.add_end(first, along.opposite(), side, mesh);
        mesh.vertices[base as usize..].reverse();
        self.add_end(last, along, side, mesh);
        // The fan starts at the face, so that no steep inner edge ends on it: a body would catch there.
        mesh.vertices[base as usize..].rotate_left(1);
        // The back of a run of one cell is all but a point. Most of a ragged coast is such runs.
        if first == last
            && let [_, _, back, other] = &mut mesh.vertices[base as usize..]
        {
            *back = (*back + *other) * 0.5;
            mesh.vertices.pop();
        }
        let count = mesh.vertices.len() as u32 - base;
        for i in 1..count - 1 {
            mesh.triangles.push([base, base + i, base + i + 1]);
        }
    }

    /// Adds the vertices, front first, of the end of a run that points toward `end` from `cell`.
    fn add_end(&self, cell: Cell, end: Side, side: Side, mesh: &mut Mesh) {
        let outward = Point::from(side.step());
        let onward = Point::from(end.step());
        let corner = cell.centre() + (outward + onward) * 0.5;
        let at = |back: f32, deep: f32| corner - onward * back + outward * deep;
        if self.is_open(cell, end) {
            // It ends at an opening, where it meets another wall in line.
            mesh.vertices.extend([at(0.5, 0.0), at(0.0, JOINT_SLOPE)]);
        } else if (self.is_ground)(cell.toward(end)) {
            // The ground goes on, so the coast turns outward here.
            mesh.vertices.push(at(CORNER_GAP, 0.0));
        } else {
            mesh.vertices.push(corner);
        }
        mesh.vertices.push(at(DEPTH + CORNER_GAP, DEPTH));
    }
}

fn add_square(cell: Cell, mesh: &mut Mesh) {
    let base = mesh.vertices.len() as u32;
    // Clockwise, as the runs are. The scene mirrors it, and a box sinks into a clockwise triangle there.
    for (x, y) in [(0, 0), (0, 1), (1, 1), (1, 0)] {
        mesh.vertices.push((cell + Cell::new(x, y)).into());
    }
    mesh.triangles.push([base, base + 1, base + 2]);
    mesh.triangles.push([base, base + 2, base + 3]);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rectangle(width: i32, height: i32) -> Mask {
        Mask::from_cells((0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y))))
            .unwrap()
    }

    fn triangles(walkable: &Mask, openings: &[Opening]) -> usize {
        chunks_of(walkable)
            .map(|chunk| around(walkable, openings).chunk(chunk).triangles.len())
            .sum()
    }

    #[test]
    fn a_straight_coast_is_one_polygon_across_chunks() {
        let ground = rectangle(200, 70);
        assert_eq!(
            (chunks_of(&ground).len(), triangles(&ground, &[])),
            (7 * 3, 4 * 2)
        );
    }

    #[test]
    fn a_run_of_one_cell_is_one_triangle() {
        assert_eq!(triangles(&rectangle(5, 1), &[]), 2 * 2 + 2);
    }

    #[test]
    fn an_opening_splits_its_wall_and_leaves_the_gap_clear() {
        let opening = Opening {
            middle: Cell::new(8, 4),
            side: Side::East,
        };
        let ground = rectangle(9, 9);
        assert_eq!(triangles(&ground, &[opening]), 5 * 2);
        assert!(
            around(&ground, &[opening])
                .chunk(Cell::default())
                .vertices
                .iter()
                .all(|vertex| vertex.x < 9.0 || !(3.0..=6.0).contains(&vertex.y))
        );
    }

    #[test]
    fn every_chunk_that_a_change_alters_is_named() {
        let before = rectangle(100, 40);
        for cell in [
            [50, -1],
            [99, 39],
            [64, 40],
            [-1, 31],
            [32, 32],
            [33, 1],
            [100, 0],
        ] {
            let cell = Cell::from(cell);
            let after = Walls {
                is_ground: |at| before.contains(at) != (at == cell),
                origin: before.low(),
                openings: &[],
            };
            let named = after.chunks_altered_by([cell].into_iter());
            for chunk in (-1..3).flat_map(|y| (-1..5).map(move |x| Cell::new(x, y))) {
                let old = around(&before, &[]).chunk(chunk).fingerprint();
                let is_same = old == after.chunk(chunk).fingerprint();
                assert!(is_same || named.contains(&chunk), "{cell} alters {chunk}");
            }
        }
    }
}
