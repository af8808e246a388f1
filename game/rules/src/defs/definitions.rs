//! Definitions that passed validation, and the questions that play asks of them.

use super::{Cells, Config, Kind, LandSource, ObjectIndex, Sources, Template};
use crate::{
    Cell, Point, TemplateId,
    grid::Bounds,
    limits,
    tide::{Plan, Schedule},
};
use std::{collections::BTreeMap, sync::Arc};

/// The validated definition files of one kind of land. Get it from [`Definitions::land`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LandDefinition {
    /// The land's `template.json`: its node counts, its enemies and how it is to walk on.
    pub template: Template,
    /// The land's `cells.json`: its ground and markers.
    pub cells: Cells,
    pub(crate) objects: ObjectIndex,
}

/// A project's definition files, complete and free of errors. A host or a client plays on these.
///
/// Get them from [`Sources::validate`]. They hold no art, and stay in memory for the whole session.
#[derive(Clone, Debug)]
pub struct Definitions {
    config: Config,
    home: Cells,
    home_objects: ObjectIndex,
    lands: BTreeMap<TemplateId, LandDefinition>,
    kinds: BTreeMap<String, Arc<Kind>>,
    /// The rectangle around home and every place where a land can lie.
    world_bounds: Bounds,
}

impl Definitions {
    /// Wraps `sources` that broke no rule. It gives `None` if one of their files was not read.
    pub(crate) fn from_checked(sources: Sources) -> Option<Self> {
        let config = sources.config?;
        let home = sources.home?;
        let mut lands = BTreeMap::new();
        for (id, source) in sources.lands {
            let cells = source.cells?;
            let land = LandDefinition {
                template: source.template?,
                objects: ObjectIndex::new(&cells.objects),
                cells,
            };
            lands.insert(id, land);
        }
        let mut kinds = BTreeMap::new();
        for (id, kind) in sources.kinds {
            kinds.insert(id, Arc::new(kind?));
        }
        let world_bounds = world_bounds(&config, &home, &lands);
        Some(Self {
            config,
            home_objects: ObjectIndex::new(&home.objects),
            home,
            lands,
            kinds,
            world_bounds,
        })
    }

    /// The world's `land-dock.json`: its timings, bands, sockets and pool.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The ground of home, the island that never leaves. Its coordinates are the world's.
    pub fn home(&self) -> &Cells {
        &self.home
    }

    pub(crate) fn home_objects(&self) -> &ObjectIndex {
        &self.home_objects
    }

    /// The definition of the land whose id is `template`, if the project has it.
    pub fn land(&self, template: &str) -> Option<&LandDefinition> {
        self.lands.get(template)
    }

    /// Every land of the project in order of id, including those that are not in the pool.
    pub fn lands(&self) -> impl Iterator<Item = (&TemplateId, &LandDefinition)> {
        self.lands.iter()
    }

    /// The declaration of the kind `id`, if the project has one.
    pub fn kind(&self, id: &str) -> Option<&Kind> {
        self.shared_kind(id).map(Arc::as_ref)
    }

    pub(crate) fn shared_kind(&self, id: &str) -> Option<&Arc<Kind>> {
        self.kinds.get(id)
    }

    /// Every kind that the project declares, in order of id.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, &Kind)> {
        self.kinds.iter().map(|(id, kind)| (id.as_str(), &**kind))
    }

    /// What to add to a cell of `template` to get its world cell, when it is docked at `socket`.
    ///
    /// It is `None` if either does not exist, or if the land has no dock that faces the socket.
    pub fn offset(&self, template: &str, socket: u8) -> Option<Cell> {
        let socket = self.config.sockets.get(usize::from(socket))?;
        let land = self.land(template)?;
        socket.offset_of(&land.cells)
    }

    /// The config's timings, and for each socket the pooled lands that fit it.
    ///
    /// Pass it to [`Schedule::new`] to see which lands a world seed brings, without hosting.
    pub fn plan(&self) -> Plan {
        self.plan_of(&self.config)
    }

    /// The plan of `config`, which may be an edited copy of this project's.
    pub(crate) fn plan_of(&self, config: &Config) -> Plan {
        config.plan(|entry, index, socket| {
            let land = self.land(&entry.template);
            land.is_some_and(|land| entry.fits(index, socket, &land.cells))
        })
    }

    /// An editable copy. To change definitions, edit the copy and call [`Sources::validate`].
    pub fn to_sources(&self) -> Sources {
        let mut lands = BTreeMap::new();
        for (id, land) in &self.lands {
            let source = LandSource {
                template: Some(land.template.clone()),
                cells: Some(land.cells.clone()),
            };
            lands.insert(id.clone(), source);
        }
        let mut kinds = BTreeMap::new();
        for (id, kind) in self.kinds() {
            kinds.insert(id.to_owned(), Some(kind.clone()));
        }
        Sources {
            config: Some(self.config.clone()),
            home: Some(self.home.clone()),
            lands,
            kinds,
        }
    }

    /// Whether `point` is within the rectangle around home and every place where a land can lie.
    pub(crate) fn is_in_world(&self, point: Point) -> bool {
        point.is_finite() && self.world_bounds.contains(point.cell())
    }

    /// Whether `point` is within that rectangle, or in the margin around it where floors may lie.
    pub(crate) fn is_near_world(&self, point: Point) -> bool {
        let margin = Cell::new(limits::BUILT_MARGIN_CELLS, limits::BUILT_MARGIN_CELLS);
        let bounds = Bounds {
            low: self.world_bounds.low - margin,
            high: self.world_bounds.high + margin,
        };
        point.is_finite() && bounds.contains(point.cell())
    }

    /// Whether `schedule`, which came from a host or a save, is sound and draws only lands that
    /// this project has, at sockets that they fit.
    pub(crate) fn can_play(&self, schedule: &Schedule) -> bool {
        if !schedule.is_sound(limits::SOCKETS) {
            return false;
        }
        for (index, socket_plan) in schedule.plan().sockets.iter().enumerate() {
            for entry in &socket_plan.pool {
                if !self.land_fits(&entry.template, index) {
                    return false;
                }
            }
        }
        true
    }

    /// Whether the land and the socket both exist, and the land has a dock for the socket.
    fn land_fits(&self, template: &str, socket_index: usize) -> bool {
        let Some(socket) = self.config.sockets.get(socket_index) else {
            return false;
        };
        self.land(template)
            .is_some_and(|land| socket.fits(&land.cells))
    }
}

/// The rectangle around the walkable cells of home, and of every land at every socket that it fits.
fn world_bounds(
    config: &Config,
    home: &Cells,
    lands: &BTreeMap<TemplateId, LandDefinition>,
) -> Bounds {
    let mut corners = vec![home.walkable.low(), home.walkable.high()];
    for socket in &config.sockets {
        for land in lands.values() {
            if let Some(offset) = socket.offset_of(&land.cells) {
                corners.push(land.cells.walkable.low() + offset);
                corners.push(land.cells.walkable.high() + offset);
            }
        }
    }
    Bounds::around(corners).unwrap_or_default()
}
