//! Sorts the pieces that one layer of a map draws into layers that have one piece a cell.

use crate::pieces::{PieceId, Pieces};
use driftlands_rules::Cell;
use fxhash::FxHashMap;

/// The most layers that the pieces of one cell are spread over. Further ones join the top one.
const MAX_SHEETS: usize = 8;

/// Where a piece is drawn among the players, from back to front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Flat,
    /// It hides a player who is north of this row of the map.
    Standing {
        foot: i32,
    },
    Overhead,
}

#[derive(Clone, Copy)]
pub struct Drawn {
    pub piece: PieceId,
    pub depth: Depth,
}

/// One layer of the land.
pub type Sheet = FxHashMap<Cell, Drawn>;

/// What one layer of the map draws. Each list is from back to front.
#[derive(Default)]
pub struct Drawing {
    pub name: String,
    pub low: Vec<Sheet>,
    pub overhead: Vec<Sheet>,
}

impl Drawing {
    pub fn sheets(&self) -> impl Iterator<Item = &Sheet> {
        self.low.iter().chain(&self.overhead)
    }

    /// Draws `new` over all that `cell` has, and returns the piece that is then on top.
    pub fn draw(&mut self, cell: Cell, new: Drawn, pieces: &mut Pieces) -> Result<PieceId, String> {
        let sheets = match new.depth {
            Depth::Overhead => &mut self.overhead,
            _ => &mut self.low,
        };
        let used = sheets
            .iter()
            .take_while(|sheet| sheet.contains_key(&cell))
            .count();
        if let Some(top) = sheets[..used]
            .last_mut()
            .and_then(|sheet| sheet.get_mut(&cell))
        {
            let are_still =
                pieces.frames(top.piece).is_empty() && pieces.frames(new.piece).is_empty();
            if (are_still && top.depth == new.depth) || used == MAX_SHEETS {
                top.piece = pieces.stack(top.piece, new.piece)?;
                top.depth = new.depth;
                return Ok(top.piece);
            }
        }
        if used == sheets.len() {
            sheets.push(Sheet::default());
        }
        sheets[used].insert(cell, new);
        Ok(new.piece)
    }
}
