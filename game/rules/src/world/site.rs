//! Where a fixed thing may be built.

use super::{Built, Footing, Island, World};
use crate::{Cell, Definitions, Refusal, Spawn, defs, grid::Bounds, limits};

impl World {
    /// Checks all that [`Turn::spawn`](crate::Turn::spawn) would, and changes nothing. Any machine
    /// can ask, to show a player where a [fixed](Spawn::fixed) thing would fit.
    ///
    /// - Nothing is built on a gate, a deposit point or a solid object, even an open door.
    /// - A solid or open thing needs the ground or a floor of its own island, with no node on it. A solid
    ///   one is not built on anyone.
    /// - A floor lies on its own island's ground, or on any cell that is not ground, be that water or a
    ///   solid tile. It need not touch the shore.
    /// - Off the ground, a floor keeps a cell away from any other island, and from wherever any land of
    ///   the project can dock, so that the gates stay the only way between islands. It lies within
    ///   [`limits::BUILT_MARGIN_CELLS`] of the rectangle around all islands.
    ///
    /// # Errors
    /// [`Refusal::Blocked`] if there is no room, and otherwise as for `spawn`.
    pub fn can_build(&self, spawn: &Spawn) -> Result<(), Refusal> {
        let spawned = &spawn.spawned;
        if let Some(problem) = defs::id_problem(&spawned.kind) {
            return Err(Refusal::Invalid(format!(
                "an entity's kind is wrong: {problem}"
            )));
        }
        let Some(fixed) = spawned.fixed else {
            self.check_place(spawn.land, spawn.at, spawned.flying)?;
            let count = self.spawned.len() - self.built.count();
            return check_count(count, limits::GAME_ENTITIES, "entities of the game's own");
        };
        if spawned.flying {
            return Err(Refusal::Invalid("a fixed thing cannot fly".into()));
        }
        if spawned.roaming {
            return Err(Refusal::Invalid("a fixed thing cannot roam".into()));
        }
        if !fixed.has_valid_size() {
            let most = limits::BUILT_SIDE_CELLS;
            return Err(Refusal::Invalid(format!(
                "a fixed thing is from 1 to {most} cells a side"
            )));
        }
        let island = self.island(spawn.land).ok_or(Refusal::Missing)?;
        let built = fixed.around(spawn.at);
        let is_taken = |cell| match built.footing {
            Footing::Solid => self.has_node_on(cell) || self.walkers_on(cell).next().is_some(),
            Footing::Open => self.has_node_on(cell),
            Footing::Floor => false,
        };
        if !spawn.at.is_finite() || !self.has_site_for(island, built) || built.cells().any(is_taken)
        {
            return Err(Refusal::Blocked);
        }
        check_count(self.built.count(), limits::BUILT_THINGS, "fixed things")
    }

    /// Whether the content and the other fixed things leave room for `built`, as a thing of `island`.
    pub(crate) fn has_site_for(&self, island: Island, built: Built) -> bool {
        let is_ground = |cell| self.is_ground_of(island, cell);
        content_allows(&self.definitions, island, built, is_ground)
            && built.cells().all(|cell| {
                self.built.plot(cell).has_room_for(built.footing)
                    && (is_ground(cell) || !self.touches_other_floor(island, cell))
            })
    }

    fn touches_other_floor(&self, island: Island, cell: Cell) -> bool {
        with_neighbours(cell).any(|near| {
            let floor = self.built.plot(near).floor;
            floor.is_some_and(|(_, land)| land != island.land)
        })
    }
}

/// Whether the project's content lets `built` be on `island`, whose ground is as `is_ground` says.
pub(crate) fn content_allows(
    definitions: &Definitions,
    island: Island,
    built: Built,
    is_ground: impl Fn(Cell) -> bool,
) -> bool {
    built.cells().all(|cell| {
        let own_cell = cell - island.offset;
        let has_footing = match built.footing {
            Footing::Solid | Footing::Open => is_ground(cell),
            Footing::Floor => {
                island.walkable.contains(own_cell) || is_open_water(definitions, island, cell)
            }
        };
        // An open door counts, because it can shut.
        let has_object = island.objects.solid_at(own_cell).next().is_some();
        has_footing && !has_object && !is_kept_clear(definitions, cell)
    })
}

/// Whether `cell` is on either side of a gate, or is a deposit point.
fn is_kept_clear(definitions: &Definitions, cell: Cell) -> bool {
    definitions.config().sockets.iter().any(|socket| {
        let sides = [socket.anchor, socket.anchor.toward(socket.side)];
        let is_gate = |middle: Cell| middle.abreast(socket.side).contains(&cell);
        socket.deposit == cell || sides.into_iter().any(is_gate)
    })
}

/// Whether `island` may grow to `cell`. It keeps a cell away from wherever another island can lie,
/// so that the gates stay the only way between them. Every land counts, pooled or not, since the
/// game can change the pool.
fn is_open_water(definitions: &Definitions, island: Island, cell: Cell) -> bool {
    let touches = |cells: &defs::Cells, offset: Cell| {
        with_neighbours(cell - offset).any(|near| cells.walkable.contains(near))
            || cells.drawn().contains(cell - offset)
    };
    let own_socket = island.land.map(|id| id.socket);
    if !definitions.is_near_world(cell.centre())
        || own_socket.is_some() && touches(definitions.home(), Cell::default())
    {
        return false;
    }
    for (index, socket) in definitions.config().indexed_sockets() {
        for (_, land) in definitions.lands() {
            if Some(index) != own_socket
                && let Some(offset) = socket.offset_of(&land.cells)
                && touches(&land.cells, offset)
            {
                return false;
            }
        }
    }
    true
}

fn with_neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    let step = Cell::new(1, 1);
    let bounds = Bounds {
        low: cell - step,
        high: cell + step,
    };
    bounds.cells()
}

fn check_count(count: usize, limit: usize, what: &str) -> Result<(), Refusal> {
    if count >= limit {
        return Err(Refusal::PastLimit(format!(
            "a world has at most {limit} {what}"
        )));
    }
    Ok(())
}
