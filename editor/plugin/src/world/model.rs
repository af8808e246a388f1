//! What the World tab shows, and what the user can ask for there.

use super::{WorldField, forecast::Forecast, handles::Handles, sockets};
use crate::change::Shared;
use driftlands::rules::{
    Cell, Sources, TemplateId,
    defs::{Cells, Config},
};
use driftlands_pipeline::{
    Applied, Island,
    world::{self, DockedView, WorldEdit},
};
use std::collections::BTreeMap;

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
    Pacing,
    Bands,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorldModel {
    pub page: WorldPage,
    /// The last change to the lands' layers. That closed their scenes, with their undo.
    pub way_back: Option<Shared<Applied>>,
    /// The project's definitions, with the current scene's cells in place of its saved ones.
    pub sources: Shared<Sources>,
    /// How often the config has changed in a way that its fields do not show yet.
    pub reloads: u32,
    /// What was typed in each field whose value is not saved, so that it is not lost.
    pub unsaved_texts: BTreeMap<WorldField, String>,
    pub band_to_remove: Option<usize>,
    pub forecast: Shared<Forecast>,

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

    /// Takes `sources` from the files. The fields are built again if they show another config.
    pub fn set_sources(&mut self, sources: Sources) {
        if sources.config != self.sources.config {
            self.reloads += 1;
            self.unsaved_texts.clear();
            self.band_to_remove = None;
        }
        self.sources = Shared::new(sources);
    }

    /// Puts the `cells` of an open scene, saved or not, in place of those that were read.
    pub fn use_cells(&mut self, island: &Island, cells: &Cells) {
        match island {
            Island::Home if self.sources.home.as_ref() != Some(cells) => {
                self.sources.edit().home = Some(cells.clone());
            }
            Island::Land(id) if self.cells_of(id) != Some(cells) => {
                let land = self.sources.edit().lands.entry(id.clone()).or_default();
                land.cells = Some(cells.clone());
            }
            _ => {}
        }
    }

    /// Takes the `config` that typing in `field` has saved, if the fields show it already: building
    /// them again would take the focus. Returns false if they must be built again.
    pub fn accept_typed(&mut self, field: Option<&WorldField>, config: Config) -> bool {
        let has_same_rows = self.config().is_some_and(|old| {
            old.bands.len() == config.bands.len() && old.pool.len() == config.pool.len()
        });
        let Some(field) = field.filter(|_| has_same_rows) else {
            return false;
        };
        self.sources.edit().config = Some(config);
        self.unsaved_texts
            .retain(|other, _| !other.is_saved_with(field));
        true
    }

    fn cells_of(&self, id: &str) -> Option<&Cells> {
        self.sources.lands.get(id)?.cells.as_ref()
    }

    /// The sockets that the land `id` has a dock for.
    pub fn sockets_facing(&self, id: &str) -> Vec<u8> {
        let (Some(config), Some(cells)) = (self.config(), self.cells_of(id)) else {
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
