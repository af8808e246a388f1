//! What the window that sets a sheet up shows, and what the user can ask for there.

use super::Tone;
use driftlands_terrain::sheet::{Item, Layout, Place, SetupEditor, Tool};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub enum SheetAction {
    /// Opens the window on a PNG that lands are painted with already.
    Open(PathBuf),
    SetTileSize(u16),
    SetMargin,
    SetSpacing,
    PickTool(Tool),
    PickLayout(Layout),
    /// The mouse has been pressed on one tile and released on another, or on the same.
    Drag(Place, Place),
    Select(Item),
    Rename(Item),
    /// Sets whether a terrain is solid, a stamp flat, or the coast's block a lake.
    SetOption(Item),
    Remove(Item),
    Zoom(i8),
    Undo,
    Redo,
    Save,
    Close,
}

pub struct SheetView<'a> {
    pub editor: &'a SetupEditor,
    /// The side of the project's tiles.
    pub tile_pixels: u32,
    /// Saving it makes a land.
    pub makes_a_land: bool,
    /// How many times larger than at first the picture is drawn, as a power of two.
    pub zoom: i8,
    pub message: Option<&'a (Tone, String)>,
}
