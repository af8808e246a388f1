//! The shapes of the walls around a walkable area.
//!
//! Each straight run of coast is one convex polygon, however long, because a box that slides along
//! a wall stops dead at a seam. The polygons lie on the unwalkable side, and are mitred so that
//! none ends flush with another's face.

use driftlands_rules::{Cell, Mask, Point, Side};

/// Cells along a side of the square whose runs share one collider.
const CHUNK_SIDE: i32 = 32;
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

/// The walls of one area, made a chunk at a time.
pub struct Walls<'a> {
    pub walkable: &'a Mask,
    pub openings: &'a [Opening],
}

impl Walls<'_> {
    fn chunk_counts(&self) -> Cell {
        let size = self.walkable.high() - self.walkable.low() + Cell::new(CHUNK_SIDE, CHUNK_SIDE);
        Cell::new(size.x / CHUNK_SIDE, size.y / CHUNK_SIDE)
    }

    /// How many chunks cover the area.
    pub fn chunks(&self) -> usize {
        let counts = self.chunk_counts();
        (counts.x * counts.y) as usize
    }

    /// The runs that start in chunk `index`, each whole, wherever it ends.
    pub fn chunk(&self, index: usize) -> Mesh {
        let columns = self.chunk_counts().x;
        let column = index as i32 % columns;
        let row = index as i32 / columns;
        let low = self.walkable.low() + Cell::new(column * CHUNK_SIDE, row * CHUNK_SIDE);
        let mut mesh = Mesh::default();
        for y in 0..CHUNK_SIDE {
            for x in 0..CHUNK_SIDE {
                self.add_runs_from(low + Cell::new(x, y), &mut mesh);
            }
        }
        mesh
    }

    /// Adds each run whose first cell is `cell`.
    fn add_runs_from(&self, cell: Cell, mesh: &mut Mesh) {
        if !self.walkable.contains(cell) {
            return;
        }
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
                && self.walkable.contains(neighbour.toward(side.left()))
        })
    }

    fn is_open(&self, cell: Cell, side: Side) -> bool {
        self.openings
            .iter()
            .any(|opening| opening.side == side && opening.middle.abreast(side).contains(&cell))
    }

    fn has_wall(&self, cell: Cell, side: Side) -> bool {
        self.walkable.contains(cell)
            && !self.walkable.contains(cell.toward(side))
            && !self.is_open(cell, side)
    }

    /// Adds the run that starts at `first` and goes to the left of someone who faces `side`.
    fn add_run(&self, first: Cell, side: Side, mesh: &mut Mesh) {
        let along = side.left();
        let mut last = first;
        while self.has_wall(last.toward(along), side) {
            last = last.toward(along);
        }
        let base = mesh.vertices.len() as u32;
        self.add_end(first, along.opposite(), side, mesh);
        mesh.vertices[base as usize..].reverse();
        self.add_end(last, along, side, mesh);
        // The fan starts at the face, so that no steep inner edge ends on it: a body would catch there.
        mesh.vertices[base as usize..].rotate_left(1);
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
        } else if self.walkable.contains(cell.toward(end)) {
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
    for (x, y) in [(0, 0), (1, 0), (1, 1), (0, 1)] {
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

    fn triangles(walls: &Walls) -> usize {
        (0..walls.chunks())
            .map(|index| walls.chunk(index).triangles.len())
            .sum()
    }

    #[test]
    fn a_straight_coast_is_one_polygon_across_chunks() {
        let walls = Walls {
            walkable: &rectangle(200, 70),
            openings: &[],
        };
        assert_eq!((walls.chunks(), triangles(&walls)), (7 * 3, 4 * 2));
    }

    #[test]
    fn an_opening_splits_its_wall_and_leaves_the_gap_clear() {
        let opening = Opening {
            middle: Cell::new(8, 4),
            side: Side::East,
        };
        let walls = Walls {
            walkable: &rectangle(9, 9),
            openings: &[opening],
        };
        assert_eq!(triangles(&walls), 5 * 2);
        assert!(
            walls
                .chunk(0)
                .vertices
                .iter()
                .all(|vertex| vertex.x < 9.0 || !(3.0..=6.0).contains(&vertex.y))
        );
    }
}
