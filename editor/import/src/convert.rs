//! Runs the steps of an import, from the map's file to all that the island will have.

use crate::{
    art, background,
    bake::{self, BakedMap},
    island::ImportedIsland,
    map::Map,
    notes::{Notes, quoted},
    pictures::PictureCache,
    pieces::Pieces,
    plan, purposes, read,
    request::{Error, Request},
    roles, walls,
};
use driftlands_rules::defs::paths;

/// Each tile object that lies off the grid needs tiles of its own. If the atlas cannot hold them,
/// they are moved to the next of these parts of a cell, where more of them are alike.
const SNAPS: [Option<f32>; 4] = [None, Some(0.25), Some(0.5), Some(1.0)];

/// Reads the map of `request`, and makes an island of it. Nothing is written.
pub fn convert(request: &Request) -> Result<ImportedIsland, Error> {
    let refused = |cause: String| Error::refusal(request.map, &cause);
    let options = request.options;
    let mut map = read::map(request.map, options.level.as_deref()).map_err(refused)?;
    walls::check_names(&map, options).map_err(refused)?;
    if !read::is_ldtk(request.map) {
        background::add_layer(&mut map);
    }

    let mut pictures = PictureCache::default();
    let mut snaps = SNAPS.as_slice();
    loop {
        request.check_cancelled()?;
        let mut pieces = Pieces::new(request.config.tile_pixels);
        let attempt = Attempt {
            map: &map,
            request,
            snap: snaps[0],
        };
        snaps = &snaps[1..];
        match attempt.run(&mut pictures, &mut pieces) {
            Err(Error::Refused(_))
                if pieces.is_full && map.has_tile_objects() && !snaps.is_empty() => {}
            result => return result,
        }
    }
}

struct Attempt<'a> {
    map: &'a Map,
    request: &'a Request<'a>,
    snap: Option<f32>,
}

impl Attempt<'_> {
    fn run(
        &self,
        pictures: &mut PictureCache,
        pieces: &mut Pieces,
    ) -> Result<ImportedIsland, Error> {
        let Self { map, request, .. } = *self;
        let refused = |cause: String| Error::refusal(request.map, &cause);
        let mut notes = Notes::default();
        let options = request.options;
        let flags = options.to_flags();
        if request.is_update() && !flags.is_empty() {
            notes.add(format!("The flags in force are {}.", flags.join(" ")));
        }
        let roles = roles::choose(map, request, &mut notes).map_err(refused)?;
        let roles_on_background = background::as_floor(map, options, &roles);
        let (purposes, kinds) = purposes::choose(map, &roles, request, &mut notes);
        let settings = bake::Settings {
            options,
            purposes: &purposes,
            roles: &roles,
            kinds_with_prefabs: request.kinds_with_prefabs,
            snap: self.snap,
        };
        let mut of_bake = Notes::default();
        let mut baked =
            bake::bake(map, settings, pictures, pieces, &mut of_bake).map_err(refused)?;
        let mut roles = &roles;
        if let Some(on_background) = &roles_on_background
            && background::is_ground(map, &baked, request.last_ground(), &mut notes)
        {
            roles = on_background;
            let settings = bake::Settings { roles, ..settings };
            of_bake = Notes::default();
            baked = bake::bake(map, settings, pictures, pieces, &mut of_bake).map_err(refused)?;
        }
        notes.append(of_bake);
        self.note_what_was_found(&baked, &mut notes);
        request.check_cancelled()?;
        let plan = plan::plan(&baked, request, &mut notes).map_err(refused)?;
        request.check_cancelled()?;
        let art = art::build(&baked, &plan, pieces, request).map_err(refused)?;

        let properties =
            crate::template::properties(&map.properties, &plan.objects.ids, request, &mut notes);
        let mut files = pictures.files();
        files.extend(map.files.iter().cloned());
        Ok(ImportedIsland {
            atlas: art.atlas,
            layers: art.layers,
            roles: roles::list(map, roles, &plan.ground.floor_layers),
            open: plan.ground.open,
            walkable: plan.walkable,
            docks: plan.docks,
            markers: plan.markers,
            sockets: plan.sockets,
            objects: plan.objects.list,
            object_ids: plan.objects.ids,
            kinds,
            properties,
            editor: map.editor,
            files,
            notes,
        })
    }

    fn note_what_was_found(&self, baked: &BakedMap, notes: &mut Notes) {
        let names = baked.wall_names.iter().copied();
        notes.inferred(
            "Walls, as tiles or values with",
            names,
            "--open-tiles NAME opens them",
        );
        if baked.has_collision_shapes {
            notes.add(
                "Walls: the tiles with collision shapes. --open-tiles TILES opens some.".into(),
            );
        }
        if baked.walls.is_empty() {
            notes.add("It has no walls, so all its ground is walkable. Name them with --wall-layer or --wall-tiles.".into());
        }
        if let Some(file) = &self.map.file_of_classes {
            notes.add(format!("Its classes are those of {}.", file.display()));
        }
        for feature in &self.map.dropped {
            notes.add(format!("Dropped {feature}."));
        }
        if !baked.objects_without_picture.is_empty() {
            notes.warn(&format!(
                "Did not draw the objects {}: their tiles are not in their tile sets.",
                quoted(baked.objects_without_picture.iter().map(String::as_str))
            ));
        }
        let prefabs = self.request.kinds_with_prefabs;
        let with_tiles = baked.objects.iter().filter(|it| it.object.tile.is_some());
        let kinds = with_tiles.map(|placed| placed.kind);
        let replaced = quoted(kinds.filter(|kind| prefabs.iter().any(|it| it == kind)));
        if !replaced.is_empty() {
            notes.add(format!(
                "Dropped the tiles of the objects of {replaced}, with their flips and tints: their kinds' prefabs draw them."
            ));
        }
        if let Some(step) = self.snap {
            notes.warn(&format!(
                "Moved each tile object by up to {} of a cell, so that its tiles fit one atlas.",
                step / 2.0
            ));
        }

        let tile_pixels = self.request.config.tile_pixels;
        let [width, height] = self.map.cell_size.map(|side| side as u32).into();
        if width != height {
            notes.warn(&format!(
                "Its {width}×{height} px tiles are stretched to squares of {tile_pixels} px, the project's `tilePixels`."
            ));
        } else if !tile_pixels.is_multiple_of(width) {
            notes.warn(&format!(
                "Its {width} px tiles are scaled to {tile_pixels} px, which distorts them. Set `tilePixels` in {} to {width}, or to a multiple of it.",
                paths::CONFIG
            ));
        }
    }
}
