//! From a Tiled map's layers to layers of 32 px pieces, with its walls and markers. Y is down here, as in Tiled.

use super::{
    ImportOptions,
    load::Pictures,
    pieces::{BLANK, Piece, Pieces, cells_under},
    shapes,
    walls::{self, Wall},
};
use driftlands::{
    rules::Cell,
    tooling::{GROUND, TILE_PIXELS, is_marker},
};
use fyrox::core::algebra::{Matrix3, Point2, Vector2};
use image::imageops;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, hash_map::Entry};
use tiled::{
    ChunkData, DrawOrder, FillMode, Layer, LayerTile, LayerType, Map, ObjectAlignment, ObjectLayer,
    ObjectShape, RenderOrder, TileId, TileLayer, TileRenderSize, Tileset,
};

/// A shape blocks a cell if it reaches further in than this many of the land's pixels.
const WALL_RIM: f32 = 8.0;
/// What the name of a layer that is drawn over the players starts with.
pub const CANOPY: &str = "Canopy";

pub struct Drawn {
    pub name: String,
    pub pieces: HashMap<Cell, Piece>,
    /// The cells that have a tile, if it is a tile layer.
    pub floor: Vec<Cell>,
}

impl Drawn {
    pub fn is_ground(&self) -> bool {
        self.name.eq_ignore_ascii_case(GROUND)
    }
}

pub struct Baked {
    pub pieces: Pieces,
    /// Back to front.
    pub layers: Vec<Drawn>,
    pub walls: HashMap<Cell, Wall>,
    /// The pieces of the tiles that are walls.
    pub solid: HashSet<Piece>,
    pub markers: BTreeMap<String, Vec<Cell>>,
    pub dropped: BTreeSet<String>,
}

/// What a layer has from its groups and from itself.
#[derive(Clone, Copy)]
struct Style {
    offset: Vector2<f32>,
    tint: [f32; 4],
    visible: bool,
    is_wall: bool,
}

/// A tile with its flips, and the cells that it draws on and blocks.
#[derive(Clone, Default)]
struct Stamp {
    pieces: Vec<(Cell, Piece)>,
    walls: Vec<(Cell, Wall)>,
    /// The firmest wall that no longer blocks once this is drawn over it.
    covers: Option<Wall>,
}

struct Baker<'a> {
    map: &'a Map,
    options: &'a ImportOptions,
    /// From the map's pixels to the land's.
    scale: Matrix3<f32>,
    pictures: Pictures,
    wall_layers: HashSet<String>,
    baked: Baked,
}

pub fn bake(map: &Map, options: &ImportOptions) -> Result<Baked, String> {
    if let Some(name) = walls::unknown_name(map, &options.wall_tiles) {
        return Err(format!(
            "no tile has the id, class, terrain or property `{name}`"
        ));
    }
    let scale = Matrix3::new_nonuniform_scaling(
        &Vector2::new(map.tile_width, map.tile_height).map(|side| TILE_PIXELS as f32 / side as f32),
    );
    let (layers, walls, solid, markers, dropped) = Default::default();
    let baked = Baked {
        pieces: Pieces::new(),
        layers,
        walls,
        solid,
        markers,
        dropped,
    };
    let mut baker = Baker {
        map,
        options,
        scale,
        pictures: Pictures::default(),
        wall_layers: HashSet::new(),
        baked,
    };
    let plain = Style {
        offset: Vector2::zeros(),
        tint: [1.0; 4],
        visible: true,
        is_wall: false,
    };
    map.layers()
        .try_for_each(|layer| baker.layer(layer, plain))?;
    baker.baked.dropped.extend(
        map.background_color
            .map(|_| "the background colour".to_owned()),
    );
    match options
        .wall_layers
        .iter()
        .find(|name| !baker.wall_layers.contains(&name.to_lowercase()))
    {
        Some(name) => Err(format!("it has no layer `{name}`")),
        None => Ok(baker.baked),
    }
}

fn shift(x: f32, y: f32) -> Matrix3<f32> {
    Matrix3::new_translation(&Vector2::new(x, y))
}

impl Baker<'_> {
    fn layer(&mut self, layer: Layer, outer: Style) -> Result<(), String> {
        let (name, lower) = (&layer.name, layer.name.to_lowercase());
        let is_wall = ["walls", "collision"].contains(&&*lower)
            || self
                .options
                .wall_layers
                .iter()
                .any(|wall| wall.to_lowercase() == lower.trim());
        self.wall_layers
            .extend(is_wall.then(|| lower.trim().to_owned()));
        let own = layer.tint_color.map_or([255; 4], |colour| {
            [colour.red, colour.green, colour.blue, colour.alpha]
        });
        let style = Style {
            offset: outer.offset + Vector2::new(layer.offset_x, layer.offset_y),
            tint: std::array::from_fn(|i| {
                outer.tint[i] * f32::from(own[i]) / 255.0 * if i == 3 { layer.opacity } else { 1.0 }
            }),
            visible: outer.visible && layer.visible && !is_marker(name),
            is_wall: outer.is_wall || is_wall,
        };
        let dropped = &mut self.baked.dropped;
        dropped.extend(
            (outer.visible && !layer.visible && !style.is_wall && !is_marker(name))
                .then(|| format!("the hidden layer `{name}`")),
        );
        dropped.extend(
            ((layer.parallax_x, layer.parallax_y) != (1.0, 1.0))
                .then(|| format!("the parallax of `{name}`")),
        );
        dropped.extend(
            (!["", "normal"].contains(&&*layer.blend_mode))
                .then(|| format!("the blend mode of `{name}`")),
        );
        let mut drawn = Drawn {
            name: name.clone(),
            pieces: HashMap::new(),
            floor: Vec::new(),
        };
        let marked = match layer.layer_type() {
            LayerType::Group(group) => {
                return group
                    .layers()
                    .try_for_each(|layer| self.layer(layer, style));
            }
            LayerType::Tiles(tiles) => self.tiles(&tiles, style, &mut drawn)?,
            LayerType::Objects(objects) => self.objects(&objects, style, &mut drawn)?,
            LayerType::Image(layer) => {
                if let Some(image) = layer.image.as_ref().filter(|_| style.visible) {
                    self.baked.dropped.extend(
                        (layer.repeat_x || layer.repeat_y)
                            .then(|| format!("the repeats of `{name}`")),
                    );
                    let picture = self.pictures.get(image)?;
                    let whole = imageops::crop_imm(&*picture, 0, 0, u32::MAX, u32::MAX);
                    drawn.pieces.extend(self.baked.pieces.cut(
                        &whole,
                        &(self.scale * Matrix3::new_translation(&style.offset)),
                        style.tint,
                    )?);
                }
                Vec::new()
            }
        };
        if is_marker(name) {
            self.baked
                .markers
                .entry(name.clone())
                .or_default()
                .extend(marked);
        } else if style.is_wall {
            self.baked
                .walls
                .extend(marked.into_iter().map(|cell| (cell, Wall::Layer)));
        }
        self.baked
            .layers
            .extend((!drawn.pieces.is_empty()).then_some(drawn));
        Ok(())
    }

    /// Gives the cells that have a tile.
    fn tiles(
        &mut self,
        layer: &TileLayer,
        style: Style,
        drawn: &mut Drawn,
    ) -> Result<Vec<Cell>, String> {
        let area = |left: i32, top: i32, width: u32, height: u32| {
            (0..height as i32).flat_map(move |y| {
                (0..width as i32).map(move |x| Cell::new(left, top) + Cell::new(x, y))
            })
        };
        let cells: Vec<_> = match layer {
            TileLayer::Finite(tiles) => area(
                0,
                0,
                tiles.width().min(self.map.width),
                tiles.height().min(self.map.height),
            )
            .collect(),
            TileLayer::Infinite(tiles) => {
                let side = ChunkData::WIDTH;
                tiles
                    .chunk_data()
                    .flat_map(|((x, y), _)| {
                        area(
                            x.saturating_mul(side as i32),
                            y.saturating_mul(side as i32),
                            side,
                            side,
                        )
                    })
                    .collect()
            }
        };
        let mut tiles: Vec<(Cell, LayerTile)> = cells
            .into_iter()
            .filter_map(|cell| Some((cell, layer.get_tile(cell.x, cell.y)?)))
            .collect();
        let leftward = matches!(
            self.map.render_order,
            RenderOrder::LeftDown | RenderOrder::LeftUp
        );
        let upward = matches!(
            self.map.render_order,
            RenderOrder::RightUp | RenderOrder::LeftUp
        );
        tiles.sort_by_key(|(cell, _)| {
            (
                if upward { !cell.y } else { cell.y },
                if leftward { !cell.x } else { cell.x },
            )
        });
        let (grid, mut stamps) = (
            Vector2::new(self.map.tile_width, self.map.tile_height).cast::<f32>(),
            HashMap::new(),
        );
        let moved = style
            .offset
            .component_div(&grid)
            .map(|cells| cells.round() as i32);
        let (moved, mut stamped) = (Cell::new(moved.x, moved.y), Vec::new());
        for (cell, tile) in tiles.iter().filter(|_| style.visible) {
            let (set, flips) = (tile.get_tileset(), [tile.flip_d, tile.flip_h, tile.flip_v]);
            let key = (tile.tileset_index(), tile.id(), flips);
            if let Entry::Vacant(unknown) = stamps.entry(key) {
                let place = |own: Vector2<f32>| {
                    let size = if set.tile_render_size == TileRenderSize::Grid {
                        grid
                    } else {
                        own
                    };
                    // A tile stands on its cell's bottom left corner.
                    let corner =
                        style.offset + Vector2::new(set.offset_x, set.offset_y).cast::<f32>();
                    (size, shift(corner.x, corner.y + grid.y - size.y))
                };
                let mut stamp = self.stamp(set, tile.id(), flips, style.tint, place)?;
                stamp.walls.extend(
                    self.is_wall_tile(set, tile.id())
                        .then_some((moved, Wall::Named)),
                );
                let is_bridge = !drawn.name.starts_with(CANOPY)
                    && stamp
                        .pieces
                        .iter()
                        .any(|&(cell, piece)| cell == moved && self.baked.pieces.covers(piece));
                stamp.covers = if drawn.is_ground() {
                    Some(Wall::Shape)
                } else {
                    is_bridge.then_some(Wall::Named)
                };
                unknown.insert(stamp);
            }
            // Before any tile of this layer is pressed, so that it covers only the layers under it.
            if self
                .baked
                .walls
                .get(&(*cell + moved))
                .is_some_and(|&wall| Some(wall) <= stamps[&key].covers)
            {
                self.baked.walls.remove(&(*cell + moved));
            }
            stamped.push((*cell, key));
        }
        stamped
            .into_iter()
            .try_for_each(|(cell, key)| self.press(&stamps[&key], cell, style, drawn))?;
        drawn.floor = tiles.into_iter().map(|(cell, _)| cell + moved).collect();
        Ok(drawn.floor.clone())
    }

    /// Gives the cells that objects are on.
    fn objects(
        &mut self,
        layer: &ObjectLayer,
        style: Style,
        drawn: &mut Drawn,
    ) -> Result<Vec<Cell>, String> {
        let (mut objects, mut marked) = (Vec::from_iter(layer.objects()), Vec::new());
        if layer.draw_order == DrawOrder::TopDown {
            objects.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        let to_land = self.scale * Matrix3::new_translation(&style.offset);
        for object in objects {
            let (Some(tile), &ObjectShape::Rect { width, height }) =
                (object.get_tile(), &object.shape)
            else {
                if style.is_wall || is_marker(&drawn.name) {
                    marked.extend(shapes::cells(&object, &to_land)?);
                }
                self.baked.dropped.extend(
                    (style.visible && !style.is_wall)
                        .then(|| format!("the shapes and texts of `{}`", drawn.name)),
                );
                continue;
            };
            let (set, mut footprint) = (tile.get_tileset(), Default::default());
            let place = |own: Vector2<f32>| {
                let size = if width > 0.0 && height > 0.0 {
                    Vector2::new(width, height)
                } else {
                    own
                };
                let inside = Vector2::new(set.offset_x, set.offset_y)
                    .cast::<f32>()
                    .component_mul(&size.component_div(&own))
                    - size.component_mul(&anchor(set));
                let place = shift(object.x + style.offset.x, object.y + style.offset.y)
                    * Matrix3::new_rotation(object.rotation.to_radians());
                footprint = (size, place * Matrix3::new_translation(&inside));
                footprint
            };
            let tint =
                std::array::from_fn(|i| style.tint[i] * if i == 3 { object.opacity } else { 1.0 });
            let mut stamp = self.stamp(
                set,
                tile.id(),
                [false, tile.flip_h, tile.flip_v],
                tint,
                place,
            )?;
            let under = cells_under(
                &(self.scale * footprint.1),
                Point2::origin(),
                footprint.0.into(),
                WALL_RIM,
            )?;
            stamp.walls.extend(
                under
                    .iter()
                    .filter(|_| self.is_wall_tile(set, tile.id()))
                    .map(|&cell| (cell, Wall::Named)),
            );
            marked.extend(under);
            if style.visible && object.visible {
                self.press(&stamp, Cell::default(), style, drawn)?;
            }
        }
        Ok(marked)
    }

    fn is_wall_tile(&self, set: &Tileset, id: TileId) -> bool {
        self.options
            .wall_tiles
            .iter()
            .any(|name| walls::names_tile(name, set, id))
    }

    /// `place` is given the tile's size once it is flipped, and gives the size to draw it at and where, in the map's pixels.
    fn stamp(
        &mut self,
        set: &Tileset,
        id: TileId,
        [diagonal, across, down]: [bool; 3],
        tint: [f32; 4],
        place: impl FnOnce(Vector2<f32>) -> (Vector2<f32>, Matrix3<f32>),
    ) -> Result<Stamp, String> {
        let own_tile = set.get_tile(id);
        // At rest, Tiled shows an animation's first frame.
        let first_frame = own_tile
            .as_ref()
            .and_then(|tile| Some(tile.animation.as_ref()?.first()?.tile_id));
        let id = first_frame.unwrap_or(id);
        let (tile, lacking) = (set.get_tile(id), || {
            format!("it uses tile {id} of `{}`, which has no picture", set.name)
        });
        let picture = self.pictures.get(
            tile.as_ref()
                .and_then(|tile| tile.image.as_ref())
                .or(set.image.as_ref())
                .ok_or_else(lacking)?,
        )?;
        let [left, top, width, height] = match (
            &set.image,
            tile.as_ref().and_then(|tile| tile.image_rect.as_ref()),
        ) {
            (Some(_), _) => {
                let step = [set.tile_width, set.tile_height]
                    .map(|side| side.saturating_add(set.spacing).max(1));
                let columns = (picture
                    .width()
                    .saturating_sub(set.margin)
                    .saturating_add(set.spacing)
                    / step[0])
                    .max(1);
                let at =
                    |index: u32, step: u32| index.saturating_mul(step).saturating_add(set.margin);
                [
                    at(id % columns, step[0]),
                    at(id / columns, step[1]),
                    set.tile_width,
                    set.tile_height,
                ]
            }
            (None, Some(part)) if part.width > 0 => {
                [part.x, part.y, part.width, part.height].map(|number| number as u32)
            }
            (None, _) => [0, 0, picture.width(), picture.height()],
        };
        let source = imageops::crop_imm(&*picture, left, top, width, height);
        if image::GenericImageView::dimensions(&*source) != (width, height) {
            return Err(lacking());
        }
        let own = Vector2::new(width as f32, height as f32);
        let (size, place) = place(if diagonal { own.yx() } else { own });
        let mirror = |flipped: bool| if flipped { (-1.0, 1.0) } else { (1.0, 0.0) };
        let ((x_way, x_start), (y_way, y_start)) = (mirror(across), mirror(down));
        let swap = if diagonal {
            Matrix3::new(0.0, 1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0)
        } else {
            Matrix3::identity()
        };
        let unit = Matrix3::new(x_way, 0.0, x_start, 0.0, y_way, y_start, 0.0, 0.0, 1.0)
            * swap
            * Matrix3::new_nonuniform_scaling(&own.map(f32::recip));
        let placed = self.scale * place * Matrix3::new_nonuniform_scaling(&size) * unit;

        let mut stamp = Stamp {
            pieces: self.baked.pieces.cut(&source, &placed, tint)?,
            ..Stamp::default()
        };
        for shape in own_tile
            .iter()
            .filter_map(|tile| tile.collision.as_ref())
            .flat_map(|shapes| shapes.object_data())
        {
            let (low, high) = shapes::bounds(shape);
            stamp.walls.extend(
                cells_under(&placed, low, high, WALL_RIM)?
                    .into_iter()
                    .map(|cell| (cell, Wall::Shape)),
            );
        }
        self.baked
            .dropped
            .extend(first_frame.map(|_| format!("the animation of tiles of `{}`", set.name)));
        let is_fitted = set.fill_mode == FillMode::PreserveAspectFit;
        self.baked.dropped.extend(
            is_fitted.then(|| format!("the fill mode of `{}`, whose tiles stretch", set.name)),
        );
        Ok(stamp)
    }

    fn press(
        &mut self,
        stamp: &Stamp,
        at: Cell,
        style: Style,
        drawn: &mut Drawn,
    ) -> Result<(), String> {
        for &(cell, wall) in &stamp.walls {
            self.baked
                .walls
                .entry(at + cell)
                .and_modify(|old| *old = wall.max(*old))
                .or_insert(wall);
        }
        for &(cell, piece) in &stamp.pieces {
            let under = drawn.pieces.entry(at + cell).or_insert(BLANK);
            *under = self.baked.pieces.stack(*under, piece)?;
            self.baked.solid.extend(
                (style.is_wall || stamp.walls.iter().any(|wall| wall.0 == cell)).then_some(*under),
            );
        }
        Ok(())
    }
}

/// The point of a tile object that its position is of, from its top left corner to (1, 1).
fn anchor(set: &Tileset) -> Vector2<f32> {
    use ObjectAlignment::*;
    let x = match set.object_alignment {
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
        _ => 0.0,
    };
    let y = match set.object_alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        _ => 1.0,
    };
    Vector2::new(x, y)
}
