//! The fences and planks that players put down at home. Driftlands makes them block or bear, and
//! saves them.

use crate::{
    cue::{self, Sound},
    inventory,
};
use driftlands_rules::{Side, prelude::*};
use serde::{Deserialize, Serialize};

/// Who paid for a piece.
pub const PLACED_BY: Key<PlayerId> = Key::new("placed by");

/// How far from a player a piece's middle can be, in cells.
const BUILDING_REACH: f32 = 3.0;

/// The order of the variants is part of the network format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piece {
    Fence,
    Plank,
}

impl Piece {
    pub const ALL: [Self; 2] = [Self::Fence, Self::Plank];

    pub fn kind(self) -> &'static str {
        match self {
            Self::Fence => "fence",
            Self::Plank => "plank",
        }
    }

    /// An item, and how many. Whoever takes the piece up gets them back.
    pub fn cost(self) -> (&'static str, u32) {
        match self {
            Self::Fence => ("driftwood", 1),
            Self::Plank => ("driftwood", 2),
        }
    }

    fn of_kind(kind: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.kind() == kind)
    }

    fn spawn_at(self, cell: Cell) -> Spawn {
        let footing = match self {
            Self::Fence => Footing::Solid,
            Self::Plank => Footing::Floor,
        };
        Spawn::new(self.kind(), None, cell.centre()).fixed(footing)
    }
}

/// The piece on `cell`, or the fence if that stands on a plank. It works on any machine.
pub fn top_at(world: &World, cell: Cell) -> Option<(EntityId, Piece)> {
    let id = world.built_on(cell).next()?;
    Some((id, Piece::of_kind(world.kind_of(id)?)?))
}

/// Why `player` cannot put `piece` on `cell`, if they cannot. It works on any machine.
pub fn check(world: &World, player: PlayerId, piece: Piece, cell: Cell) -> Result<(), Refusal> {
    match piece {
        Piece::Plank if !is_water(world, cell) => {
            return Err(Refusal::Game("it goes on water".into()));
        }
        Piece::Fence if !world.is_passable(cell) => {
            return Err(Refusal::Game("it needs free ground".into()));
        }
        _ => {}
    }
    if world.can_build(&piece.spawn_at(cell)).is_err() {
        return Err(Refusal::Game("this place must stay clear".into()));
    }
    inventory::afford(&inventory::of(world, player), &[piece.cost()])
}

/// The rules know no tiles, so water is what cannot be walked on but can be seen across.
fn is_water(world: &World, cell: Cell) -> bool {
    let [west, east] = [Side::West, Side::East].map(|side| cell.toward(side).centre());
    !world.is_passable(cell) && world.can_see(west, east)
}

pub fn place(
    turn: &mut Turn<impl Game>,
    order: &Order,
    piece: Piece,
    cell: Cell,
) -> Result<(), Refusal> {
    reach(order, cell)?;
    check(turn.world(), order.player, piece, cell)?;
    inventory::spend(turn, order.player, &[piece.cost()])?;
    let id = turn.spawn(piece.spawn_at(cell))?;
    turn.set(id, PLACED_BY, &order.player)?;
    join_fences(turn, cell);
    cue::send(turn, Sound::Build, cell.centre());
    Ok(())
}

pub fn take_up(turn: &mut Turn<impl Game>, order: &Order, cell: Cell) -> Result<(), Refusal> {
    reach(order, cell)?;
    let (id, piece) = top_at(turn.world(), cell).ok_or(Refusal::Missing)?;
    if !turn.despawn(id) {
        return Err(Refusal::Blocked);
    }
    let (item, amount) = piece.cost();
    inventory::give(turn, order.player, item, amount)?;
    join_fences(turn, cell);
    cue::send_with_loot(turn, Sound::Harvest, cell.centre(), item);
    Ok(())
}

/// Pays back a piece for which an update of the lands has left no room.
pub fn refund(turn: &mut Turn<impl Game>, lost: &Displaced) {
    if let Some(piece) = Piece::of_kind(lost.kind())
        && let Some(player) = lost.value(PLACED_BY)
    {
        let (item, amount) = piece.cost();
        _ = inventory::give(turn, player, item, amount);
        join_fences(turn, lost.at().cell());
    }
}

fn reach(order: &Order, cell: Cell) -> Result<(), Refusal> {
    if order.land.is_some() || cell.centre().distance(order.at) > BUILDING_REACH {
        return Err(Refusal::OutOfReach);
    }
    Ok(())
}

/// Gives each fence on or beside `changed` the clip whose rails meet its neighbours.
fn join_fences(turn: &mut Turn<impl Game>, changed: Cell) {
    let fence_at = |world: &World, cell| match top_at(world, cell) {
        Some((id, Piece::Fence)) => Some(id),
        _ => None,
    };
    let beside = Side::ALL.map(|side| changed.toward(side));
    for cell in beside.into_iter().chain([changed]) {
        let world = turn.world();
        let Some(fence) = fence_at(world, cell) else {
            continue;
        };
        let joins = |side| u8::from(fence_at(world, cell.toward(side)).is_some());
        // A rail to the south is drawn by the fence there. Clip 0 is a fence that stands alone.
        let rails = joins(Side::West) + 2 * joins(Side::East) + 4 * joins(Side::North);
        let is_alone = rails == 0 && joins(Side::South) == 0;
        turn.set_look(fence, if is_alone { 0 } else { 1 + rails });
    }
}
