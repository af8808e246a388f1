//! The World tab: what it shows and can be asked for, and what it draws in the viewport.
//!
//! | Part | Job |
//! |---|---|
//! | `fields` | Turns what is typed into edits of the config |
//! | `handles` | Turns the mouse on home into edits of the sockets |
//! | `undo` | Puts an edit on the editor's undo stack |
//! | `picture` | What is drawn: the handles, or the islands around a docked land |
//! | `art`, `render` | Loads those islands' tiles, and puts a picture on the screen |

mod art;
mod fields;
mod handles;
mod picture;
mod render;
mod undo;

pub use fields::{TideField, WorldField};
pub use picture::Picture;

use crate::pointer::Pointer;
use art::ArtCache;
use driftlands::rules::{
    Cell, Sources, TemplateId,
    defs::{Config, Socket},
    limits,
};
use driftlands_pipeline::{
    Island,
    world::{self, DockedView, FileChanges, WorldEdit},
};
use fyrox::core::color::Color;
use handles::Handles;
use render::WorldRenderer;
use std::collections::BTreeMap;
use undo::UndoQueue;

/// A socket has one colour in the viewport, in the list and on the timeline.
const SOCKET_COLOURS: [Color; 8] = [
    Color::opaque(255, 196, 64),
    Color::opaque(96, 220, 240),
    Color::opaque(245, 150, 225),
    Color::opaque(190, 165, 255),
    Color::opaque(255, 150, 95),
    Color::opaque(225, 235, 130),
    Color::opaque(140, 185, 255),
    Color::opaque(225, 225, 225),
];

pub fn socket_colour(socket: u8) -> Color {
    SOCKET_COLOURS[usize::from(socket) % SOCKET_COLOURS.len()]
}

/// Each socket of `config` with its index.
pub fn sockets(config: &Config) -> impl Iterator<Item = (u8, &Socket)> {
    (0..).zip(config.sockets.iter().take(limits::SOCKETS))
}

#[derive(Clone, Debug, PartialEq)]
pub enum WorldAction {
    ShowPage(WorldPage),
    Type(WorldField),
    Edit(WorldEdit),
    /// Asks whether to remove the band at this index, or with `None` stops asking.
    AskToRemoveBand(Option<usize>),
    /// Undoes [`WorldModel::way_back`].
    TakeBack,
    ShowHandles,
    ToggleDocked,
    DockAt(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WorldPage {
    #[default]
    Piers,
    Tide,
    Pool,
    Bands,
}

#[derive(Debug, Default)]
pub struct WorldModel {
    pub page: WorldPage,
    /// What undoes the last change to the lands' layers. That closed their scenes, with their undo.
    pub way_back: Option<FileChanges>,
    /// The project's definitions, with the current scene's cells in place of its saved ones.
    pub sources: Sources,
    /// How often the config has changed in a way that its fields do not show yet.
    pub reloads: u32,
    /// What was typed in each field whose value is not saved, so that it is not lost.
    pub unsaved_texts: BTreeMap<WorldField, String>,
    pub band_to_remove: Option<usize>,

    /// The handles on home have the viewport's mouse.
    pub shows_handles: bool,
    pub handles: Handles,
    /// For each socket, the cells that its lands can cover. It is empty unless home is open.
    pub covered_cells: Vec<Vec<Cell>>,

    pub shows_docked: bool,
    /// The socket that the user last picked for the docked view.
    pub chosen_socket: Option<u8>,
    /// It is `None` unless `shows_docked` is set, and the open land has a dock for some socket.
    pub docked: Option<DockedView>,
}

impl WorldModel {
    pub fn config(&self) -> Option<&Config> {
        self.sources.config.as_ref()
    }

    /// The sockets that the land `id` has a dock for.
    pub fn sockets_facing(&self, id: &str) -> Vec<u8> {
        let cells = self.sources.lands.get(id);
        let (Some(config), Some(cells)) =
            (self.config(), cells.and_then(|land| land.cells.as_ref()))
        else {
            return Vec::new();
        };
        let facing = sockets(config).filter(|(_, socket)| socket.fits(cells));
        facing.map(|(index, _)| index).collect()
    }

    /// Works out what the viewport shows of `island`. Call it when `sources` or a choice has changed.
    pub fn update_views(&mut self, island: Option<&Island>) {
        self.covered_cells.clear();
        self.docked = None;
        match island {
            Some(Island::Home) => {
                self.handles.find_piers(&self.sources);
                let count = self.config().map_or(0, |config| sockets(config).count());
                for socket in 0..count as u8 {
                    let cells = world::covered_from(&self.sources, socket);
                    self.covered_cells.push(cells);
                }
            }
            Some(Island::Land(id)) if self.shows_docked => self.docked = self.dock(id),
            _ => {}
        }
    }

    /// Docks the land at the chosen socket, or else at the first where it overlaps, or the first.
    fn dock(&self, id: &TemplateId) -> Option<DockedView> {
        let at = |socket| DockedView::new(&self.sources, id, socket);
        if let Some(view) = self.chosen_socket.and_then(at) {
            return Some(view);
        }
        let views = self.sockets_facing(id).into_iter().filter_map(at);
        views.min_by_key(|view| view.overlaps.is_empty())
    }
}

/// A change to the project's files that the World tab asks for.
pub enum WorldWrite {
    /// An edit, and the field that it was typed in.
    Edit(WorldEdit, Option<WorldField>),
    /// An undo or a redo.
    Replay(FileChanges),
}

/// A [`WorldWrite`] that is on the disk, and that the editor's scenes have not yet followed.
pub struct Written {
    pub changes: FileChanges,
    /// It is an edit, and so becomes a step to undo.
    pub is_new: bool,
    /// It put a socket or a deposit point on home as that is in the editor.
    pub needs_home_saved: bool,
    /// The tab's fields are built again.
    pub rebuilds_fields: bool,
}

#[derive(Default)]
pub struct WorldTools {
    pub pointer: Pointer,
    pub undo: UndoQueue,
    pub art: ArtCache,
    pub renderer: WorldRenderer,
    pub written: Vec<Written>,
    /// `WorldModel::sources` is what the files hold.
    pub has_read_sources: bool,
    /// `WorldModel::update_views` has run since anything that it uses changed.
    pub has_current_views: bool,
    /// The handles have been given the mouse since their page was opened.
    pub has_offered_handles: bool,
    /// The camera must be fitted to the docked view, or back to the land.
    pub needs_framing: bool,
    /// The island that the views, and the art around it, are for.
    pub island: Option<Island>,
}

impl WorldTools {
    /// Whether there is work that needs ticks even if the user does nothing.
    pub fn is_busy(&self) -> bool {
        self.art.is_loading() || !self.written.is_empty()
    }
}
