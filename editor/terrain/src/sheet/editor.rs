//! [`SetupEditor`]: changes a [`Setup`] by clicks and drags on its picture, with undo.

use super::{
    compose,
    layouts::Layout,
    picture::{CLEAR, Picture, colour_of, mean, squared_distance},
    setup::{
        Block, CoastSetup, Grid, Item, LAND_TILES, Place, Setup, StampSetup, TerrainSetup,
        rectangle,
    },
};
use crate::{grid::FULL, validate::MAX_STAMP_SIDE};
use std::mem;

/// What a click on the picture sets up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Land,
    Coast,
    Terrain,
    Stamp,
    Jetty,
}

pub struct SetupEditor {
    pub tool: Tool,
    pub layout: Layout,
    pub selected: Option<Item>,
    picture: Picture,
    setup: Setup,
    /// The setups before this one and after it, the nearest last.
    earlier: Vec<Setup>,
    undone: Vec<Setup>,
}

impl SetupEditor {
    pub fn new(picture: Picture, setup: Setup) -> Self {
        Self {
            tool: if setup.land.is_empty() {
                Tool::Land
            } else {
                Tool::Stamp
            },
            layout: Layout::default(),
            selected: None,
            picture,
            setup,
            undone: Vec::new(),
            earlier: Vec::new(),
        }
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(setup) = self.earlier.pop() {
            self.undone.push(mem::replace(&mut self.setup, setup));
            self.selected = None;
        }
    }

    pub fn redo(&mut self) {
        if let Some(setup) = self.undone.pop() {
            self.earlier.push(mem::replace(&mut self.setup, setup));
            self.selected = None;
        }
    }

    /// Makes `change` one step of undo, unless it changes nothing.
    fn edit(&mut self, change: impl FnOnce(&mut Setup)) {
        let before = self.setup.clone();
        change(&mut self.setup);
        if self.setup != before {
            self.earlier.push(before);
            self.undone.clear();
        }
    }

    pub fn set_grid(&mut self, grid: Grid) {
        self.edit(|setup| setup.grid = grid);
    }

    pub fn rename(&mut self, item: Item, name: &str) {
        let name = name.trim();
        if name.is_empty() {
            return;
        }
        self.edit(|setup| match item {
            Item::Coast => {}
            Item::Stamp(index) => setup.stamps[index].name = name.to_owned(),
            Item::Terrain(index) => {
                let old = mem::replace(&mut setup.terrains[index].name, name.to_owned());
                let parents = setup.terrains.iter_mut().flat_map(|it| &mut it.on);
                for parent in parents.filter(|parent| **parent == old) {
                    *parent = name.to_owned();
                }
            }
        });
    }

    /// Sets whether the coast's block is a lake, a terrain solid, or a stamp flat.
    pub fn set_option(&mut self, item: Item, is_set: bool) {
        self.edit(|setup| match (item, &mut setup.coast) {
            (Item::Coast, Some(coast)) => coast.lake = is_set,
            (Item::Coast, None) => {}
            (Item::Terrain(index), _) => setup.terrains[index].solid = is_set,
            (Item::Stamp(index), _) => setup.stamps[index].flat = is_set,
        });
    }

    /// A patch of the selected terrain or coast as the brushes will paint it, to judge the block by.
    pub fn preview(&self) -> Option<Picture> {
        const MASKS: [[usize; 7]; 4] = [
            [8, 12, 12, 12, 12, 12, 4],
            [10, 7, 11, 15, 7, 11, 5],
            [10, 13, 14, 15, 13, 6, 1],
            [2, 3, 3, 3, 3, 1, 0],
        ];
        let side = u32::from(self.setup.grid.tile_size);
        let (atlas, definition) = compose(&self.setup, &self.picture, side).ok()?;
        let edges = match self.selected? {
            Item::Coast => definition.coast.rings.first()?.edges[0],
            Item::Terrain(index) => definition.terrains[index].edges[0],
            Item::Stamp(_) => return None,
        };
        let columns = u32::from(definition.columns);
        Some(Picture::from_fn(7 * side, 4 * side, |x, y| {
            let mask = MASKS[(y / side) as usize][(x / side) as usize];
            let Some(tile) = edges[mask].map(u32::from) else {
                return CLEAR;
            };
            atlas.get(
                tile % columns * side + x % side,
                tile / columns * side + y % side,
            )
        }))
    }

    pub fn remove(&mut self, item: Item) {
        self.selected = None;
        self.edit(|setup| match item {
            Item::Coast => setup.coast = None,
            Item::Stamp(index) => _ = setup.stamps.remove(index),
            Item::Terrain(index) => {
                let removed = setup.terrains.remove(index);
                for terrain in &mut setup.terrains {
                    if terrain.on.as_ref() == Some(&removed.name) {
                        terrain.on.clone_from(&removed.on);
                    }
                }
            }
        });
    }

    /// The tiles that [`drag`](Self::drag) would take.
    pub fn reach(&self, from: Place, to: Place) -> Vec<Place> {
        match self.tool {
            Tool::Land | Tool::Jetty => vec![to],
            Tool::Coast | Tool::Terrain => self.block_at(to).map_or(vec![to], |it| it.places()),
            Tool::Stamp => {
                let (at, size) = between(from, to);
                rectangle(at, size)
            }
        }
    }

    /// Uses the tool. A click is a drag that ends where it began.
    ///
    /// # Errors
    /// Why it did nothing.
    pub fn drag(&mut self, from: Place, to: Place) -> Result<(), String> {
        match self.tool {
            Tool::Land => self.toggle_land(to),
            Tool::Coast => self.set_coast(to),
            Tool::Terrain => self.add_terrain(to),
            Tool::Stamp => self.drag_stamp(from, to),
            Tool::Jetty => {
                self.edit(|setup| setup.jetty = Some(to).filter(|_| setup.jetty != Some(to)));
                Ok(())
            }
        }
    }

    fn tile(&self, place: Place) -> Picture {
        self.setup.grid.tile(&self.picture, place)
    }

    fn block_at(&self, at: Place) -> Result<Block, String> {
        let block = self.layout.block_at(at, &self.picture, self.setup.grid);
        let layout = self.layout.name();
        block.ok_or_else(|| {
            format!("The picture ends before a block of {layout} does. Click its top left tile, or choose another layout.")
        })
    }

    fn toggle_land(&mut self, place: Place) -> Result<(), String> {
        if self.setup.land.contains(&place) {
            self.edit(|setup| setup.land.retain(|other| *other != place));
        } else if !self.tile(place).is_opaque() {
            return Err(
                "The sea would show through that tile. Click one with no clear pixel.".into(),
            );
        } else if self.setup.land.len() >= LAND_TILES.into() {
            return Err(format!("The land has at most {LAND_TILES} variants."));
        } else {
            self.edit(|setup| setup.land.push(place));
        }
        Ok(())
    }

    fn set_coast(&mut self, at: Place) -> Result<(), String> {
        let block = self.block_at(at)?;
        let grid = self.setup.grid;
        let Some(&land) = self.setup.land.first() else {
            return Err("Click a tile for the land's fill first.".into());
        };
        // It is a lake if its rim is more like the land than its middle is.
        let land = self.tile(land).mean_colour();
        let middle = block.corner_tile(FULL, &self.picture, grid).mean_colour();
        let patch = block.corner_tile(1, &self.picture, grid);
        let drawn = patch.pixels.iter().filter(|pixel| pixel[3] != 0);
        let rim = mean(drawn.map(|&pixel| colour_of(pixel)));
        let lake = !block.is_clear(&self.picture, grid)
            && squared_distance(rim, land) < squared_distance(middle, land);
        self.edit(|setup| setup.coast = Some(CoastSetup { block, lake }));
        self.selected = Some(Item::Coast);
        Ok(())
    }

    fn add_terrain(&mut self, at: Place) -> Result<(), String> {
        let block = self.block_at(at)?;
        let terrains = &self.setup.terrains;
        let known = terrains.iter().position(|it| it.block == block);
        self.selected = Some(Item::Terrain(known.unwrap_or(terrains.len())));
        if known.is_none() {
            let name = spare_name("Terrain", |name| terrains.iter().any(|it| it.name == name));
            let overlay = block.is_clear(&self.picture, self.setup.grid);
            self.edit(|setup| {
                let first_tile = setup.take_tiles(16);
                setup.terrains.push(TerrainSetup {
                    name,
                    block,
                    overlay,
                    on: None,
                    solid: false,
                    first_tile,
                });
            });
        }
        Ok(())
    }

    /// A click in a stamp selects it, and then makes that cell solid or open. All else adds a stamp.
    fn drag_stamp(&mut self, from: Place, to: Place) -> Result<(), String> {
        let stamps = &self.setup.stamps;
        let is_clicked = |index: &usize| from == to && stamps[*index].places().contains(&to);
        if let Some(Item::Stamp(index)) = self.selected
            && is_clicked(&index)
        {
            self.edit(|setup| {
                let solid = &mut setup.stamps[index].solid;
                match solid.iter().position(|place| *place == to) {
                    Some(found) => _ = solid.remove(found),
                    None => solid.push(to),
                }
            });
            return Ok(());
        }
        if let Some(index) = (0..stamps.len()).rfind(is_clicked) {
            self.selected = Some(Item::Stamp(index));
            return Ok(());
        }

        let (at, size) = between(from, to);
        if size.iter().any(|&side| usize::from(side) > MAX_STAMP_SIDE) {
            return Err(format!("A stamp is at most {MAX_STAMP_SIDE} tiles a side."));
        }
        if rectangle(at, size)
            .iter()
            .all(|&it| self.tile(it).is_blank())
        {
            return Err("Nothing is drawn there.".into());
        }
        let name = spare_name("Stamp", |name| stamps.iter().any(|it| it.name == name));
        self.selected = Some(Item::Stamp(stamps.len()));
        self.edit(|setup| {
            let first_tile = setup.take_tiles(size[0] * size[1]);
            setup.stamps.push(StampSetup {
                name,
                at,
                size: size.map(|side| side as u8),
                solid: Vec::new(),
                flat: false,
                first_tile,
            });
        });
        Ok(())
    }
}

/// The top left and the size of the rectangle that has these two corners.
fn between(from: Place, to: Place) -> (Place, [u16; 2]) {
    let at = [0, 1].map(|axis| from[axis].min(to[axis]));
    (at, [0, 1].map(|axis| from[axis].abs_diff(to[axis]) + 1))
}

fn spare_name(word: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = (1..u32::MAX).map(|number| format!("{word} {number}"));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
