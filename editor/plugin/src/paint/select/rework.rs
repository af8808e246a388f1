//! One edit with the Select tool, across an island's layers and objects.

use super::{
    Selected, area_of,
    loose::{self, LooseTile},
    objects::{self, CopiedObjects},
};
use crate::{
    paint::{SceneLayers, stroke::SheetTiles},
    project::project_root,
    scene,
};
use driftlands::{prefab::ObjectNode, rules::Cell};
use driftlands_pipeline::{Island, terrains};
use driftlands_project::layers::GROUND;
use driftlands_terrain::{Painter, Pasted, Piece, Selection, Terrains, grid::Area};
use fyrox::{
    core::pool::Handle,
    scene::{Scene, graph::Graph, node::Node},
};
use fyroxed_base::{Editor, command::CommandGroup};
use std::{collections::HashSet, fs, sync::Arc};

/// A copy of a selection. It outlives the scene that it came from.
pub struct Clipboard {
    /// Where it was.
    pub selected: Selected,
    island: Island,
    terrains: Option<Arc<Terrains>>,
    piece: Option<Piece>,
    loose: Vec<LooseTile>,
    /// Its cells that have ground.
    land: HashSet<Cell>,
    objects: CopiedObjects,
}

/// An edit of the current scene. Its tiles change at once, so it must end in
/// [`finish`](Self::finish) or [`discard`](Self::discard).
pub struct Rework {
    island: Island,
    terrains: Option<Arc<Terrains>>,
    layers: SceneLayers,
    scene: Handle<Scene>,
    root: Handle<Node>,
    step: CommandGroup,
    step_name: String,
    /// What the user should know of it, in sentences.
    pub remarks: Vec<String>,
}

impl Rework {
    /// # Errors
    /// A text for the user, if the scene lacks a layer that `terrains` paints on.
    pub fn new(
        editor: &Editor,
        island: Island,
        terrains: Option<Arc<Terrains>>,
    ) -> Result<Self, String> {
        let scene = scene::current(editor).ok_or("Open a land first.")?;
        let layers = SceneLayers::of_current_scene(editor);
        if let Some(terrains) = &terrains {
            SheetTiles::check_layers(&layers, terrains)?;
        }
        Ok(Self {
            island,
            terrains,
            layers,
            scene: scene.scene,
            root: scene.scene_content_root,
            step: CommandGroup::default(),
            step_name: String::new(),
            remarks: Vec::new(),
        })
    }

    /// All the ground of `area`, the stamps that stand in it, and the objects whose middle is in it.
    pub fn select_area(&mut self, editor: &Editor, area: Area) -> Selected {
        let all = ObjectNode::read_all(self.graph(editor), self.root).into_iter();
        let mut objects = Vec::from_iter(all.map(|found| found.object));
        objects.retain(|object| area.contains(object.middle().cell()));
        // The open sea needs no work, however much of it the rectangle has.
        let layers = loose::art_layers(&self.layers);
        let painted = layers.iter().flat_map(|layer| self.layers.cells(layer));
        let ground = Area::around(painted.filter(|&cell| area.contains(cell)));
        let tiles = ground.and_then(|area| self.paint(|painter| painter.select_area(area)));
        let stamps = tiles.unwrap_or_default().stamps;
        Selected {
            tiles: Selection { ground, stamps },
            objects,
        }
    }

    /// The smallest object or stamp at `cell`.
    pub fn select_at(&mut self, editor: &Editor, cell: Cell) -> Selected {
        let size = |area: Area| i64::from(area.width()) * i64::from(area.height());
        let stamp = self.paint(|painter| painter.select_stamp(cell)).flatten();
        let stamp_size = stamp.as_ref().map_or(i64::MAX, |stamp| size(stamp.area()));
        let all = ObjectNode::read_all(self.graph(editor), self.root).into_iter();
        let here = all.map(|found| found.object).filter(|it| it.contains(cell));
        let mut selected = Selected::default();
        match here.min_by_key(|object| size(area_of(object))) {
            Some(object) if size(area_of(&object)) <= stamp_size => selected.objects.push(object),
            _ => selected.tiles.stamps.extend(stamp),
        }
        selected
    }

    pub fn copy(&mut self, editor: &Editor, selected: &Selected) -> Clipboard {
        Clipboard {
            selected: selected.clone(),
            island: self.island.clone(),
            terrains: self.terrains.clone(),
            piece: self.paint(|painter| painter.copy(&selected.tiles)),
            loose: self.loose_in(selected.tiles.ground),
            land: self.land_in(selected.tiles.ground),
            objects: CopiedObjects::new(self.graph(editor), self.root, &selected.objects),
        }
    }

    pub fn delete(&mut self, editor: &Editor, selected: &Selected, verb: &str) {
        self.step_name = selected.step_name(verb);
        let loose = self.loose_in(selected.tiles.ground);
        loose::lift(&mut self.layers, self.terrains.as_deref(), &loose);
        self.paint(|painter| painter.delete(&selected.tiles));
        let scene = (self.graph(editor), self.root);
        objects::push_deletions(&mut self.step, scene, &selected.objects);
    }

    /// Gives `selected` where it is now, or `None` if it has no room there.
    pub fn move_by(
        &mut self,
        editor: &Editor,
        selected: &Selected,
        offset: Cell,
    ) -> Option<Selected> {
        self.step_name = selected.step_name("Move");
        let ground = selected.tiles.ground;
        let (loose, land) = (self.loose_in(ground), self.land_in(ground));
        loose::lift(&mut self.layers, self.terrains.as_deref(), &loose);
        self.uncover(&land, offset);
        let moved = self.paint(|painter| painter.move_selection(&selected.tiles, offset));
        let tiles = self.placed(moved, ground, offset)?;
        self.put_loose(&loose, offset, true);
        let scene = (self.graph(editor), self.root);
        objects::push_moves(&mut self.step, scene, &selected.objects, offset);
        let mut objects = selected.objects.clone();
        for object in &mut objects {
            object.cell = object.cell + offset;
        }
        Some(Selected { tiles, objects })
    }

    /// The tiles' part of [`paste`](Self::paste), which can be discarded.
    pub fn paste_tiles(&mut self, copy: &Clipboard, offset: Cell) -> Option<Selection> {
        let piece = copy.piece.as_ref();
        let is_same_art = copy.loose.is_empty() || self.has_art_of(copy);
        let covers = match piece {
            Some(_) => self.terrains.is_some(),
            None => is_same_art,
        };
        if covers {
            self.uncover(&copy.land, offset);
        } else if piece.is_some() && copy.selected.tiles != Selection::default() {
            let text = "This land has no terrain.json, so the ground and stamps were left out.";
            self.remarks.push(text.to_owned());
        }
        let pasted = piece.and_then(|piece| self.paint(|painter| painter.paste(piece, offset)));
        let ground = copy.selected.tiles.ground.filter(|_| covers);
        let tiles = self.placed(pasted, ground, offset)?;
        self.put_loose(&copy.loose, offset, is_same_art);
        Some(tiles)
    }

    /// Gives what it has put down, or `None` if that has no room.
    pub fn paste(
        &mut self,
        editor: &mut Editor,
        copy: &Clipboard,
        offset: Cell,
    ) -> Option<Selected> {
        self.step_name = copy.selected.step_name("Paste");
        let tiles = self.paste_tiles(copy, offset)?;
        let scene = (&mut editor.engine.scenes[self.scene].graph, self.root);
        let is_same_island = copy.island == self.island;
        let pasted = (copy.objects).paste(&mut self.step, scene, offset, is_same_island);
        self.remark(
            "Links that were dropped, since their object was not copied",
            &pasted.lost_links,
        );
        Some(Selected {
            tiles,
            objects: pasted.objects,
        })
    }

    /// The edit as one undo step, if it changed anything.
    pub fn finish(mut self) -> Option<CommandGroup> {
        if let Some(tiles) = self.layers.into_command(&self.step_name) {
            self.step.push(tiles);
        }
        (!self.step.is_empty()).then(|| self.step.with_custom_name(self.step_name))
    }

    /// Puts the old tiles back.
    pub fn discard(self) {
        self.layers.discard();
    }

    fn graph<'e>(&self, editor: &'e Editor) -> &'e Graph {
        &editor.engine.scenes[self.scene].graph
    }

    /// It gives `None` if the island has no terrains.
    fn paint<T>(&mut self, work: impl FnOnce(&mut Painter) -> T) -> Option<T> {
        let terrains = self.terrains.as_deref()?;
        let layers = &mut self.layers;
        Some(work(&mut Painter {
            terrains,
            tiles: &mut SheetTiles { layers, terrains },
            seed: terrains::seed_of(&self.island.to_string()),
        }))
    }

    fn loose_in(&self, ground: Option<Area>) -> Vec<LooseTile> {
        let read = |area| loose::read(&self.layers, self.terrains.as_deref(), area);
        ground.map(read).unwrap_or_default()
    }

    fn land_in(&self, ground: Option<Area>) -> HashSet<Cell> {
        let cells = ground.into_iter().flat_map(Area::cells);
        let has_ground = |&cell: &Cell| self.layers.get(GROUND, cell).is_some();
        cells.filter(has_ground).collect()
    }

    /// What is selected after `ground` is put down, or `None` if it had no room. `pasted` is what
    /// the painter did, if there is one.
    fn placed(
        &mut self,
        pasted: Option<Option<Pasted>>,
        ground: Option<Area>,
        offset: Cell,
    ) -> Option<Selection> {
        let Some(pasted) = pasted else {
            return Some(Selection {
                ground: ground.map(|area| area.moved(offset)),
                stamps: Vec::new(),
            });
        };
        let pasted = pasted?;
        self.remark("This land's art has no match for", &pasted.unmatched);
        self.remark("In this land's art there was no room for", &pasted.crowded);
        match pasted.replaced {
            0 => {}
            1 => self.remarks.push("It replaced 1 stamp.".to_owned()),
            count => self.remarks.push(format!("It replaced {count} stamps.")),
        }
        Some(pasted.selection)
    }

    /// Takes away the loose tiles that `land` will cover.
    fn uncover(&mut self, land: &HashSet<Cell>, offset: Cell) {
        let mut covered = self.loose_in(Area::around(land.iter().map(|&cell| cell + offset)));
        covered.retain(|tile| land.contains(&(tile.cell - offset)));
        loose::lift(&mut self.layers, self.terrains.as_deref(), &covered);
    }

    fn put_loose(&mut self, loose: &[LooseTile], offset: Cell, is_same_art: bool) {
        let mut left_out = 0;
        for LooseTile { layer, cell, tile } in loose {
            if is_same_art && self.layers.has(layer) {
                self.paint(|painter| painter.remove_stamp_on(layer, *cell + offset));
                self.layers.set(layer, *cell + offset, Some(*tile));
            } else {
                left_out += 1;
            }
        }
        if left_out > 0 {
            let text = format!("Single tiles that this land's art or layers lack: {left_out}.");
            self.remarks.push(text);
        }
    }

    /// Whether a tile of `copy` is the same tile here.
    fn has_art_of(&self, copy: &Clipboard) -> bool {
        let atlas = |it: &Island| fs::read(project_root().join(it.folder()).join("atlas.png")).ok();
        // Any two bare sheets are described alike.
        let is_described = (self.terrains.as_ref()).is_some_and(|it| !it.terrains.is_empty());
        copy.island == self.island
            || (is_described && copy.terrains == self.terrains)
            || atlas(&copy.island).is_some_and(|it| Some(it) == atlas(&self.island))
    }

    fn remark(&mut self, text: &str, names: &[String]) {
        if !names.is_empty() {
            self.remarks.push(format!("{text}: {}.", names.join(", ")));
        }
    }
}
