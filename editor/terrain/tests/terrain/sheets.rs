//! Setting a sheet up by clicks: its layouts, its scale, its stamps and Wang sets.

use driftlands_terrain::{
    Terrains, Tile,
    definition::Definition,
    sheet::{Grid, Item, Layout, Picture, Pixel, Setup, SetupEditor, Tool, WangTile, compose},
};

const SAND: Pixel = [220, 200, 120, 255];
const GRASS: Pixel = [40, 160, 60, 255];
const CLEAR: Pixel = [0; 4];
/// How far grass keeps from the edge of a cell that has no neighbour there.
const RIM: u32 = 3;

/// A sheet of 16 px tiles whose first row is sand, with `block` under that.
fn sheet(layout: Layout, block: impl Fn(u32, u32) -> Pixel) -> SetupEditor {
    let pixel = |x, y: u32| y.checked_sub(16).map_or(SAND, |y| block(x, y));
    let mut editor = SetupEditor::new(Picture::from_fn(256, 144, pixel), Setup::new("a.png"));
    editor.set_grid(Grid {
        tile_size: 16,
        ..Grid::default()
    });
    editor.layout = layout;
    click(&mut editor, Tool::Land, [0, 0]);
    editor
}

fn click(editor: &mut SetupEditor, tool: Tool, place: [u16; 2]) {
    editor.tool = tool;
    editor.drag(place, place).unwrap();
}

fn corners(order: [u8; 16], inside: Pixel, outside: Pixel) -> SetupEditor {
    sheet(Layout::Corners, |x, y| {
        if x.max(y) >= 64 {
            return CLEAR;
        }
        let mask = order[(y / 16 * 4 + x / 16) as usize];
        let bit = x % 16 / 8 + y % 16 / 8 * 2;
        if mask & (1 << bit) == 0 {
            outside
        } else {
            inside
        }
    })
}

const COUNTED: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const DUAL_GRID: [u8; 16] = [4, 10, 13, 12, 9, 14, 15, 7, 2, 3, 11, 5, 0, 8, 6, 1];

/// A pixel of a cell of grass that has these neighbours, clockwise from the north.
fn blob_pixel(mask: u8, x: u32, y: u32) -> Pixel {
    let zone = |at: u32| usize::from(at >= RIM) + usize::from(at >= 16 - RIM);
    let needed = [[193, 1, 7], [64, 0, 4], [112, 16, 28]][zone(y)][zone(x)];
    if mask & needed == needed {
        GRASS
    } else {
        CLEAR
    }
}

fn blob() -> SetupEditor {
    let is_blob = |mask: &u8| mask & 0xaa & !(mask.rotate_left(1) & mask.rotate_right(1)) == 0;
    let masks: Vec<u8> = (0..=255).filter(is_blob).collect();
    sheet(Layout::Blob, |x, y| {
        let mask = masks
            .get((y / 16 * 8 + x / 16) as usize)
            .filter(|_| x < 128);
        mask.map_or(CLEAR, |&mask| blob_pixel(mask, x % 16, y % 16))
    })
}

fn rpg_maker() -> SetupEditor {
    sheet(Layout::RpgMaker, |x, y| {
        if x >= 32 || y >= 48 {
            return CLEAR;
        }
        let mask = [[0, 85], [28, 112], [7, 193]][y as usize / 16][x as usize / 16];
        blob_pixel(mask, x % 16, y % 16)
    })
}

fn composed(editor: &SetupEditor) -> (Picture, Definition) {
    compose(editor.setup(), editor.picture(), 32).unwrap()
}

fn with_terrain(mut editor: SetupEditor) -> (Picture, Definition) {
    click(&mut editor, Tool::Terrain, [0, 1]);
    composed(&editor)
}

/// The pixels at the corners of `tile`, in the order of a mask's bits.
fn corner_pixels((atlas, definition): &(Picture, Definition), tile: Option<Tile>) -> [Pixel; 4] {
    let tile = tile.unwrap();
    let [left, top] = [tile % definition.columns, tile / definition.columns].map(u32::from);
    [0, 1, 2, 3].map(|bit| atlas.get(left * 32 + bit % 2 * 31, top * 32 + bit / 2 * 31))
}

fn assert_edges(art: &(Picture, Definition), edges: [Option<Tile>; 16], sides: [Pixel; 2]) {
    for (mask, &tile) in edges.iter().enumerate().skip(1) {
        let expected = [0, 1, 2, 3].map(|bit| sides[(mask >> bit) & 1]);
        assert_eq!(corner_pixels(art, tile), expected, "mask {mask}");
    }
}

#[test]
fn the_order_of_corner_tiles_is_found() {
    for order in [COUNTED, DUAL_GRID] {
        let art = with_terrain(corners(order, GRASS, SAND));
        assert_edges(&art, art.1.terrains[0].edges[0], [SAND, GRASS]);
        assert_eq!(art.1.terrains[0].layer, "Ground");
    }
}

#[test]
fn a_blob_gives_corner_tiles() {
    let art = with_terrain(blob());
    assert_edges(&art, art.1.terrains[0].edges[0], [CLEAR, GRASS]);
    assert_eq!(art.1.terrains[0].layer, "Detail");
}

#[test]
fn rpg_maker_gives_the_tiles_of_a_blob() {
    assert!(with_terrain(rpg_maker()) == with_terrain(blob()));
}

#[test]
fn a_coast_is_drawn_either_way_about() {
    const WATER: Pixel = [20, 60, 200, 255];
    for (inside, outside) in [(SAND, WATER), (WATER, SAND)] {
        let mut editor = corners(DUAL_GRID, inside, outside);
        click(&mut editor, Tool::Coast, [0, 1]);
        let art = composed(&editor);
        assert_edges(&art, art.1.coast.rings[0].edges[0], [CLEAR, SAND]);
    }
}

#[test]
fn a_click_in_a_stamp_makes_it_solid() {
    let mut editor = rpg_maker();
    editor.tool = Tool::Stamp;
    editor.drag([1, 3], [0, 1]).unwrap();
    click(&mut editor, Tool::Stamp, [1, 3]);
    let terrains = Terrains::new("", composed(&editor).1).unwrap();
    let base = &terrains.stamps[0].parts[0];
    assert_eq!(terrains.solid_tiles(), [base.rows[0][1].unwrap()]);
    assert_eq!(terrains.stamps[0].parts[1].rows.len(), 2);

    editor.undo();
    assert!(editor.setup().stamps[0].solid.is_empty());
}

#[test]
fn no_tile_moves_when_a_sheet_changes() {
    let mut editor = blob();
    click(&mut editor, Tool::Stamp, [3, 1]);
    click(&mut editor, Tool::Terrain, [0, 1]);
    let (_, before) = composed(&editor);
    editor.remove(Item::Stamp(0));
    click(&mut editor, Tool::Land, [1, 0]);
    click(&mut editor, Tool::Stamp, [4, 1]);
    let (_, after) = composed(&editor);
    assert_eq!((after.land, after.terrains), (before.land, before.terrains));
    assert_ne!(after.stamps[0].parts, before.stamps[0].parts);
}

#[test]
fn a_scale_must_be_whole() {
    let editor = blob();
    let problem = compose(editor.setup(), editor.picture(), 24).err().unwrap();
    assert!(problem.contains("whole number"), "{problem}");
}

#[test]
fn a_block_past_the_edge_is_refused() {
    let mut editor = blob();
    editor.tool = Tool::Terrain;
    assert!(editor.drag([14, 7], [14, 7]).is_err());
    assert!(editor.setup().terrains.is_empty());
}

#[test]
fn a_wang_set_needs_no_diagonals() {
    let editor = corners(COUNTED, GRASS, SAND);
    let tile = |mask: u16| {
        let mut colours: [String; 8] = Default::default();
        for (bit, index) in [7, 1, 5, 3].into_iter().enumerate() {
            colours[index] = ["Sand", "Grass"][usize::from((mask >> bit) & 1)].into();
        }
        let place = [mask % 4, 1 + mask / 4];
        WangTile { place, colours }
    };
    let masks = (0..16).filter(|mask| ![6, 9].contains(mask));
    let mut setup = editor.setup().clone();
    let unused = setup.take_wang_tiles(&Vec::from_iter(masks.map(tile)), editor.picture());
    assert!(unused.is_empty());
    let art = compose(&setup, editor.picture(), 32).unwrap();
    assert_eq!(art.1.terrains[0].name, "Grass");
    assert_edges(&art, art.1.terrains[0].edges[0], [SAND, GRASS]);
}
