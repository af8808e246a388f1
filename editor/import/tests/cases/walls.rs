//! Shapes as they were drawn, and the passages between them.

use crate::harness::{Case, Imported, cell, import};
use image::{ImageFormat, Rgba, RgbaImage};
use std::io::Cursor;

const SIDE: i32 = 12;
const FLIPPED_BOTH_WAYS: u32 = 0xC000_0000;
const FLIPPED_DIAGONALLY: u32 = 0x2000_0000;
const OPENED: &str = "Kept open";
const SHUT: &str = "are shut";

/// A 12×12 map of 32 px grass under `layers`. `tiles` describes the sheet's tiles 1 to 3.
fn map(tiles: &str, layers: &str) -> Case {
    let grass = vec!["1"; 144].join(",");
    let text = format!(
        r#"<map orientation="orthogonal" width="12" height="12" tilewidth="32" tileheight="32">
        <tileset firstgid="1" name="sheet" tilewidth="32" tileheight="32" columns="4">
        <image source="sheet.png" width="128" height="32"/>{tiles}</tileset>
        <layer name="Ground" width="12" height="12"><data encoding="csv">{grass}</data></layer>
        {layers}</map>"#
    );
    Case::new("spec/map.tmx").write("map.tmx", text)
}

fn layer(attributes: &str, gid_at: impl Fn(i32, i32) -> u32) -> String {
    let gids = Vec::from_iter((0..144).map(|at| gid_at(at % SIDE, at / SIDE).to_string()));
    let data = gids.join(",");
    format!(
        r#"<layer {attributes} width="12" height="12"><data encoding="csv">{data}</data></layer>"#
    )
}

fn one_tile(gid: u32) -> String {
    layer(
        r#"name="Props""#,
        |x, y| if [x, y] == [5, 5] { gid } else { 0 },
    )
}

fn with_shape(id: u32, object: &str) -> String {
    format!(r#"<tile id="{id}"><objectgroup>{object}</objectgroup></tile>"#)
}

fn with_walls(objects: &str) -> Case {
    let layer = format!(r#"<objectgroup name="Collisions">{objects}</objectgroup>"#);
    map("", &layer)
}

fn walls(objects: &str) -> Imported {
    with_walls(objects).import()
}

fn rectangle(x: f32, y: f32, width: f32, height: f32) -> String {
    format!(r#"<object x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
}

/// A wall across the map that is turned about its doorway, which lies `shift` px off the map's middle.
fn wall_with_doorway(degrees: f32, thickness: f32, doorway: f32, shift: f32) -> Imported {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let mut objects = String::new();
    for start in [doorway / 2.0, -doorway / 2.0 - 320.0] {
        let x = 192.0 + shift + start * cos + thickness / 2.0 * sin;
        let y = 192.0 + shift + start * sin - thickness / 2.0 * cos;
        objects += &format!(
            r#"<object x="{x}" y="{y}" width="320" height="{thickness}" rotation="{degrees}"/>"#
        );
    }
    walls(&objects)
}

/// Whether open cells lead from one side of such a wall to the other.
fn joins_both_sides(land: &Imported, degrees: f32) -> bool {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let side = |away: f32| cell((6.0 - away * sin) as i32, (6.0 + away * cos) as i32);
    let reached = land.island.open.reachable_from(side(4.5));
    reached.contains(side(-4.5))
}

#[test]
fn a_tile_blocks_by_its_shape_and_not_by_the_box_around_it() {
    let land = import("spec/tile_shapes.tmx");
    assert_eq!(land.blocked(SIDE), []);
    land.assert_note("`sheet:1`, `sheet:2`");
}

#[test]
fn a_tiles_shape_is_flipped_and_turned_with_it() {
    let triangle = with_shape(1, r#"<object><polygon points="0,0 24,0 0,8"/></object>"#);
    let blocked = |gid: u32, rotation: u32| {
        let layer = format!(
            r#"<objectgroup name="Props"><object gid="{gid}" x="160" y="256" width="128" height="128" rotation="{rotation}"/></objectgroup>"#
        );
        map(&triangle, &layer).import().blocked(SIDE)
    };
    assert_eq!(blocked(2, 0), [(5, 4), (6, 4)]);
    assert_eq!(blocked(2 | FLIPPED_BOTH_WAYS, 0), [(7, 7), (8, 7)]);
    assert_eq!(blocked(2, 90), [(8, 8), (8, 9)]);
}

#[test]
fn a_diagonal_flip_takes_a_shape_to_the_other_neighbour() {
    let tiles = with_shape(1, &rectangle(32.0, 0.0, 32.0, 32.0));
    let blocked = |gid| map(&tiles, &one_tile(gid)).import().blocked(SIDE);
    assert_eq!(blocked(2), [(6, 5)]);
    assert_eq!(blocked(2 | FLIPPED_DIAGONALLY), [(5, 6)]);
}

#[test]
fn a_capsule_and_an_ellipse_leave_their_corners_open() {
    let shape = |name: &str| {
        walls(&format!(
            r#"<object x="32" y="32" width="320" height="224"><{name}/></object>"#
        ))
    };
    let capsule = shape("capsule");
    assert!(capsule.is_open(1, 1) && capsule.is_open(10, 7));
    assert!(!capsule.is_open(2, 1) && !capsule.is_open(1, 4));
    assert!(shape("ellipse").blocked(SIDE).len() < capsule.blocked(SIDE).len());
}

#[test]
fn a_text_is_no_wall() {
    let land = walls(r#"<object x="64" y="64" width="96" height="40"><text>Mend</text></object>"#);
    assert_eq!(land.blocked(SIDE), []);
}

#[test]
fn a_mark_of_a_collection_blocks_by_its_own_size() {
    assert_eq!(import("spec/collection_marks.tmx").blocked(SIDE), [(5, 5)]);
}

#[test]
fn an_offset_is_scaled_with_a_tile_that_is_drawn_at_the_grids_size() {
    let set = r#"</tileset><tileset firstgid="5" name="big" tilewidth="96" tileheight="96" tilerendersize="grid">
        <tileoffset x="96" y="0"/><tile id="0" type="wall"><image source="big.png"/></tile>"#;
    assert_eq!(map(set, &one_tile(5)).import().blocked(SIDE), [(6, 5)]);
}

#[test]
fn a_widened_sheet_keeps_its_tiles() {
    let land = import("sheet-widened/map.tmx");
    let sheet = Case::new("sheet-widened/map.tmx");
    let sheet = image::open(sheet.map.with_file_name("sheet.png")).unwrap();
    assert_eq!(land.colour(5, 5), sheet.into_rgba8().get_pixel(48, 48).0);
    land.assert_note("160×64 px");
}

#[test]
fn a_tile_that_a_sheet_has_lost_is_blank() {
    let mut sheet = Cursor::new(Vec::new());
    let picture = RgbaImage::from_pixel(64, 32, Rgba([0, 99, 0, 255]));
    picture.write_to(&mut sheet, ImageFormat::Png).unwrap();
    let case = map("", &one_tile(4)).write("sheet.png", sheet.into_inner());
    case.import()
        .assert_note("those that it has lost are blank");
}

#[test]
fn a_doorway_off_the_grid_stays_open() {
    let land = import("doorway-off-grid/map.tmx");
    assert!(land.is_walkable(10, 4) && land.is_walkable(1, 4));
    assert_ne!(land.is_open(8, 4), land.is_open(8, 5));
    land.assert_note(OPENED);
}

#[test]
fn a_doorway_stays_open_at_any_angle_and_a_crack_stays_shut() {
    for degrees in [0.0, 90.0, 20.0, 45.0, 115.0] {
        for (thickness, shift) in [(2.0, 0.0), (32.0, 5.0), (80.0, -3.0), (12.0, 11.0)] {
            let land = wall_with_doorway(degrees, thickness, 33.0, shift);
            assert!(joins_both_sides(&land, degrees), "{degrees} {thickness}");
            land.assert_no_note(SHUT);
            let land = wall_with_doorway(degrees, thickness, 8.0, shift);
            assert!(!joins_both_sides(&land, degrees), "{degrees} {thickness}");
            land.assert_no_note(OPENED);
        }
    }
}

#[test]
fn a_thin_arm_of_a_thick_wall_does_not_leak() {
    // A block in the west, from which an arm 4 px wide runs through the map's middle.
    let points = "-320,-96 -128,-96 -128,-2 320,-2 320,2 -128,2 -128,96 -320,96";
    for degrees in [0.0, 90.0, 2.0, 45.0, 180.0] {
        for at in [187, 192, 197] {
            let land = walls(&format!(
                r#"<object x="{at}" y="{at}" rotation="{degrees}"><polygon points="{points}"/></object>"#
            ));
            assert!(!joins_both_sides(&land, degrees), "{degrees} {at}");
        }
    }
}

#[test]
fn a_second_doorway_stays_open_too() {
    let parts = [(0.0, 64.0), (96.0, 108.0), (244.0, 140.0)];
    let land = walls(
        &parts
            .map(|(y, height)| rectangle(256.0, y, 32.0, height))
            .concat(),
    );
    assert!(land.is_open(8, 2) && (land.is_open(8, 6) || land.is_open(8, 7)));
}

#[test]
fn a_doorway_opens_where_its_door_stands() {
    for (y, row) in [(142, 4), (146, 5)] {
        let case = Case::new("doorway-off-grid/map.tmx");
        let door = format!(r#"type="Door" x="256" y="{y}""#);
        let land = case
            .replace(r#"type="Chest" x="320" y="128""#, &door)
            .import();
        assert!(land.is_open(8, row) && !land.is_open(8, 9 - row));
    }
}

#[test]
fn a_doorway_between_the_shapes_of_tiles_stays_open() {
    let tiles = with_shape(1, &rectangle(0.0, 0.0, 32.0, 12.0))
        + &with_shape(2, &rectangle(0.0, 0.0, 32.0, 32.0));
    let wall = layer(r#"name="Props""#, |x, y| match [x, y] {
        [6, 4] => 2,
        [6, 5] => 2 | FLIPPED_BOTH_WAYS,
        [6, _] => 3,
        _ => 0,
    });
    assert!(joins_both_sides(&map(&tiles, &wall).import(), 90.0));
}

#[test]
fn a_doorway_in_a_layer_that_is_moved_off_the_grid_stays_open() {
    let wall = layer(r#"name="Walls" offsety="16""#, |x, y| {
        if x == 6 && y != 5 { 2 } else { 0 }
    });
    assert!(joins_both_sides(&map("", &wall).import(), 90.0));
}

#[test]
fn a_dead_end_stays_open() {
    let land = walls(
        &[
            rectangle(128.0, 0.0, 256.0, 140.0),
            rectangle(128.0, 180.0, 256.0, 204.0),
        ]
        .concat(),
    );
    assert!(land.is_walkable(11, 4) || land.is_walkable(11, 5));
}

/// A corridor off the grid between two thin walls, with a closed yard on each side.
fn yards(depth: i32) -> Case {
    let yard = |y: u32, far: i32| {
        let points = format!("0,{far} 0,0 288,0 288,{far} 0,{far}");
        format!(r#"<object x="48" y="{y}"><polyline points="{points}"/></object>"#)
    };
    with_walls(&(yard(140, -depth) + &yard(180, depth)))
}

#[test]
fn a_thin_wall_makes_room_for_a_corridor_and_does_not_leak() {
    let land = yards(130).import();
    assert!((0..SIDE).all(|x| land.is_walkable(x, 4) || land.is_walkable(x, 5)));
    for yard in [2, 7] {
        assert!(land.is_open(5, yard) && !land.is_walkable(5, yard));
    }
    land.assert_no_note(SHUT);
}

#[test]
fn a_passage_that_cannot_be_kept_is_named() {
    let land = yards(64).import();
    assert!(!land.is_open(5, 4) && !land.is_open(5, 5));
    assert!(land.is_open(5, 3) && land.is_open(5, 6));
    land.assert_note(SHUT);
}

#[test]
fn a_level_with_only_values_shows_its_walls_in_their_colour() {
    let mut values = [0; 144];
    values[65] = 1;
    let project = serde_json::json!({
        "defaultGridSize": 16,
        "defs": {"tilesets": [], "layers": [{"uid": 1, "intGridValues": [
            {"value": 1, "identifier": "walls", "color": "#FF0000"}
        ]}]},
        "levels": [{"identifier": "Bare", "pxWid": 192, "pxHei": 192, "layerInstances": [{
            "__identifier": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": 12,
            "__cHei": 12, "intGridCsv": values.as_slice()
        }]}]
    });
    let case = Case::new("spec/bare.ldtk").write("bare.ldtk", project.to_string());
    let land = case.import();
    assert_eq!(land.blocked(SIDE), [(5, 5)]);
    assert_eq!(land.colour(5, 5), [255, 0, 0, 255]);
}

#[test]
fn a_pier_that_crosses_a_wall_is_named() {
    walls(&rectangle(0.0, 0.0, 64.0, 384.0)).assert_note("leads over 6 cells of wall");
}

fn tile_with(id: u32, property: &str, value: bool, inside: &str) -> String {
    format!(
        r#"<tile id="{id}"><properties><property name="{property}" type="bool" value="{value}"/></properties>{inside}</tile>"#
    )
}

const WHOLE_SHAPE: &str = r#"<objectgroup><object width="32" height="32"/></objectgroup>"#;

/// An object of `class` at (5, 5), whose tile is solid and has a shape.
fn solid_tile_object(class: &str, inside: &str) -> Case {
    let layer = format!(
        r#"<objectgroup name="Objects"><object id="1" type="{class}" gid="2" x="160" y="192">{inside}</object></objectgroup>"#
    );
    map(&tile_with(1, "solid", true, WHOLE_SHAPE), &layer)
}

#[test]
fn a_solid_tile_object_leaves_no_wall_when_it_is_opened() {
    let open = r#"<properties><property name="solid" type="bool" value="false"/></properties>"#;
    for (inside, is_solid) in [("", true), (open, false)] {
        let land = solid_tile_object("Gate", inside).import();
        assert_eq!(land.object("gate").solid, is_solid);
        assert_eq!(land.blocked(SIDE), []);
    }
}

#[test]
fn a_solid_tile_object_is_a_wall_if_it_is_scenery_or_a_flag_says_so() {
    let tree = solid_tile_object("Tree", "");
    let mut gate = solid_tile_object("Gate", "");
    gate.options.wall_tiles = vec!["1".into()];
    for case in [tree, gate] {
        assert_eq!(case.import().blocked(SIDE), [(5, 5)]);
    }
}

#[test]
fn a_tile_that_says_so_is_open_whatever_its_shape_or_class() {
    let blocked = |tile: String| map(&tile, &one_tile(2)).import().blocked(SIDE);
    assert_eq!(blocked(tile_with(1, "lit", false, WHOLE_SHAPE)), [(5, 5)]);
    assert_eq!(blocked(tile_with(1, "collides", false, WHOLE_SHAPE)), []);
    let of_class = tile_with(1, "collides", false, "").replace("<tile ", r#"<tile type="wall" "#);
    assert_eq!(blocked(of_class), []);
}

#[test]
fn a_shape_that_is_called_a_wall_opens_no_other_wall() {
    let land = walls(
        r#"<object id="1" name="wall" x="32" y="32" width="32" height="32"/>
        <object id="2" name="north wall" x="96" y="32" width="32" height="32"/>
        <object id="3" x="160" y="32" width="32" height="32">
        <properties><property name="material" value="stone"/></properties></object>
        <object id="4" name="player" x="224" y="32" width="32" height="32"/>"#,
    );
    assert_eq!(land.blocked(SIDE), [(1, 1), (3, 1), (5, 1)]);
    land.assert_note("that are called walls: `player`");
}

#[test]
fn a_layer_of_marks_names_what_its_tiles_say_in_vain() {
    let tiles = tile_with(1, "Collidable", true, "") + &tile_with(2, "Collectable", true, "");
    let meta = layer(r#"name="Meta""#, |x, y| match [x, y] {
        [5, 5] => 2,
        [7, 7] => 3,
        _ => 0,
    });
    let land = map(&tiles, &meta).import();
    assert_eq!(land.blocked(SIDE), [(5, 5)]);
    land.assert_note("no wall: `Collectable`");
}

#[test]
fn a_tile_object_blocks_in_a_hidden_layer_of_marks() {
    let meta = r#"<objectgroup name="Meta" visible="0"><object id="1" gid="2" x="160" y="192"/></objectgroup>"#;
    let land = map(&tile_with(1, "collides", true, ""), meta).import();
    assert_eq!(land.blocked(SIDE), [(5, 5)]);
    assert_eq!(land.colour(5, 5), land.colour(7, 7));
}

#[test]
fn a_solid_capsule_blocks_by_its_shape() {
    let pond = r#"<objectgroup name="Objects"><object id="1" name="pond" x="32" y="32" width="320" height="224">
        <properties><property name="solid" type="bool" value="true"/></properties><capsule/></object></objectgroup>"#;
    let land = map("", pond).import();
    assert!(!land.object("pond").solid && land.is_open(1, 1) && !land.is_open(5, 4));
}

#[test]
fn a_shut_passage_is_named_on_a_background_colour_too() {
    let case = yards(64).replace("<map ", r##"<map backgroundcolor="#4a8f3c" "##);
    let land = case.replace(&vec!["1"; 144].join(","), &("0,".repeat(143) + "1"));
    land.import().assert_note(SHUT);
}
