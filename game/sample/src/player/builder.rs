//! The piece that the local player holds, and the cell where it would go.

use super::input::PlayerInput;
use crate::{
    Lands,
    rules::{
        Command,
        pieces::{self, Piece},
    },
};
use driftlands::prelude::*;

/// What the keys would do to the cell in front of a player who holds a piece.
#[derive(Clone, Debug)]
pub struct Preview {
    pub piece: Piece,
    pub cell: Cell,
    /// Why the piece cannot go there.
    pub refusal: Option<Refusal>,
    /// What is there to take up.
    pub standing: Option<Piece>,
}

#[derive(Debug, Default)]
pub struct Builder {
    /// It is `None` while the player's hands are free.
    pub preview: Option<Preview>,
    /// Where a piece has been asked for, so that a held key does not ask again before it has come.
    asked_at: Option<Cell>,
}

impl Builder {
    /// Call it on each frame. `ahead` is one cell in the direction that the player faces.
    pub fn update(
        &mut self,
        lands: &mut Lands,
        player: PlayerId,
        position: Point,
        ahead: Point,
        input: PlayerInput,
    ) {
        let Some(world) = lands.world() else { return };
        let mut held = self.preview.take().map(|preview| preview.piece);
        if input.next_piece {
            held = match held {
                None => Some(Piece::Fence),
                Some(Piece::Fence) => Some(Piece::Plank),
                Some(Piece::Plank) => None,
            };
        }
        // Away from home, a player needs their hands to swing.
        let Some(piece) = held.filter(|_| world.land_under(position).is_none()) else {
            return;
        };
        let cell = (position + ahead).cell();
        let preview = Preview {
            piece,
            cell,
            refusal: pieces::check(world, player, piece, cell).err(),
            standing: pieces::top_at(world, cell).map(|(_, piece)| piece),
        };
        if !input.swing {
            self.asked_at = None;
        } else if preview.refusal.is_none() && self.asked_at.replace(cell) != Some(cell) {
            lands.command(None, &Command::Place(piece, cell));
        }
        if input.take_up && preview.standing.is_some() {
            lands.command(None, &Command::TakeUp(cell));
        }
        self.preview = Some(preview);
    }
}
