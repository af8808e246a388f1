//! Reads TMX, TSX and TX elements into the types of [`document`](super::document).

use super::{
    document::{
        Chunk, Frame, Layer, Map, Named, Object, Point, Properties, Property, PropertyType,
        PropertyValue, Template, Text, Tile, TileSet, Tiles, WangSet, WangTile,
    },
    element::Element,
    tile_data::TileData,
};
use serde_json::{Number, Value};

pub fn map(element: &Element) -> Result<Map, String> {
    if element.name != "map" {
        return Err(format!("it holds a <{}>, and not a map", element.name));
    }
    Ok(Map {
        class: element.string("class"),
        properties: properties(element),
        orientation: element.string("orientation"),
        infinite: element.flag("infinite").unwrap_or(false),
        renderorder: element.string("renderorder"),
        width: element.number("width")?,
        height: element.number("height")?,
        tilewidth: element.number("tilewidth")?,
        tileheight: element.number("tileheight")?,
        backgroundcolor: element.string("backgroundcolor"),
        tilesets: element
            .all("tileset")
            .map(tile_set)
            .collect::<Result<_, _>>()?,
        layers: layers_in(element)?,
    })
}

pub fn template(element: &Element) -> Result<Template, String> {
    Ok(Template {
        tileset: element.child("tileset").map(tile_set).transpose()?,
        object: object(element.child("object").ok_or("it has no object")?)?,
    })
}

fn layers_in(parent: &Element) -> Result<Vec<Layer>, String> {
    let mut layers = Vec::new();
    for child in parent.all_of(["layer", "objectgroup", "imagelayer", "group"]) {
        let is_of_tiles = child.name == "layer";
        layers.push(layer(
            child,
            if is_of_tiles {
                "tilelayer"
            } else {
                &child.name
            },
        )?);
    }
    Ok(layers)
}

fn layer(element: &Element, kind: &str) -> Result<Layer, String> {
    let mut layer = Layer {
        kind: kind.to_owned(),
        name: element.string("name"),
        class: element.string("class"),
        properties: properties(element),
        visible: element.flag("visible"),
        opacity: element.optional("opacity")?,
        tintcolor: element.string("tintcolor"),
        offsetx: element.number("offsetx")?,
        offsety: element.number("offsety")?,
        parallaxx: element.optional("parallaxx")?,
        parallaxy: element.optional("parallaxy")?,
        mode: element.string("mode"),
        x: element.number("x")?,
        y: element.number("y")?,
        width: element.number("width")?,
        height: element.number("height")?,
        draworder: element.string("draworder"),
        objects: element
            .all("object")
            .map(object)
            .collect::<Result<_, _>>()?,
        image: image_attribute(element, "source"),
        transparentcolor: image_attribute(element, "trans"),
        repeatx: element.flag("repeatx").unwrap_or(false),
        repeaty: element.flag("repeaty").unwrap_or(false),
        layers: layers_in(element)?,
        ..Layer::default()
    };
    if let Some(data) = element.child("data") {
        add_tiles(&mut layer, data)?;
    }
    Ok(layer)
}

fn add_tiles(layer: &mut Layer, data: &Element) -> Result<(), String> {
    let encoded = match data.attribute("encoding").unwrap_or_default() {
        "" | "csv" => TileData::Csv,
        "base64" => TileData::Base64,
        other => {
            return Err(format!(
                "its layer `{}` has the unknown encoding `{other}`",
                layer.name
            ));
        }
    };
    layer.compression = data.string("compression");
    for chunk in data.all("chunk") {
        layer.chunks.push(Chunk {
            x: chunk.number("x")?,
            y: chunk.number("y")?,
            width: chunk.number("width")?,
            height: chunk.number("height")?,
            data: encoded(chunk.text.clone()),
        });
    }
    // An empty layer of an infinite map has neither chunks nor text.
    if !data.text.trim().is_empty() {
        layer.data = Some(encoded(data.text.clone()));
    }
    Ok(())
}

fn object(element: &Element) -> Result<Object, String> {
    Ok(Object {
        id: element.number("id")?,
        template: element.string("template"),
        name: element.string("name"),
        kind: element.string("type"),
        class: element.string("class"),
        properties: properties(element),
        x: element.number("x")?,
        y: element.number("y")?,
        width: element.optional("width")?,
        height: element.optional("height")?,
        rotation: element.optional("rotation")?,
        gid: element.optional("gid")?,
        visible: element.flag("visible"),
        opacity: element.optional("opacity")?,
        ellipse: element.child("ellipse").is_some(),
        capsule: element.child("capsule").is_some(),
        point: element.child("point").is_some(),
        text: element.child("text").map(|text| Text {
            text: text.text.clone(),
        }),
        polygon: points(element.child("polygon"))?,
        polyline: points(element.child("polyline"))?,
    })
}

fn points(element: Option<&Element>) -> Result<Vec<Point>, String> {
    let text = element.and_then(|element| element.attribute("points"));
    let mut points = Vec::new();
    for pair in text.unwrap_or_default().split_whitespace() {
        let (x, y) = pair.split_once(',').unwrap_or_default();
        let (Ok(x), Ok(y)) = (x.parse(), y.parse()) else {
            return Err(format!("a shape has `{pair}` for a point"));
        };
        points.push(Point { x, y });
    }
    Ok(points)
}

pub fn tile_set(element: &Element) -> Result<TileSet, String> {
    if element.name != "tileset" {
        return Err(format!("it holds a <{}>, and not a tile set", element.name));
    }
    let mut set = TileSet {
        firstgid: element.number("firstgid")?,
        source: element.string("source"),
        class: element.string("class"),
        properties: properties(element),
        // Tiled needs none of these three, and takes what is no number as 0.
        columns: element.number("columns").unwrap_or(0),
        imagewidth: image_attribute(element, "width").parse().unwrap_or(0),
        imageheight: image_attribute(element, "height").parse().unwrap_or(0),
        name: element.string("name"),
        tilewidth: element.number("tilewidth")?,
        tileheight: element.number("tileheight")?,
        margin: element.number("margin")?,
        spacing: element.number("spacing")?,
        image: image_attribute(element, "source"),
        transparentcolor: image_attribute(element, "trans"),
        objectalignment: element.string("objectalignment"),
        tilerendersize: element.string("tilerendersize"),
        fillmode: element.string("fillmode"),
        tiles: Tiles(element.all("tile").map(tile).collect::<Result<_, _>>()?),
        terrains: element
            .all_in("terraintypes", "terrain")
            .map(named)
            .collect(),
        wangsets: element
            .all_in("wangsets", "wangset")
            .map(wang_set)
            .collect::<Result<_, _>>()?,
        ..TileSet::default()
    };
    if let Some(grid) = element.child("grid") {
        set.grid.orientation = grid.string("orientation");
    }
    if let Some(offset) = element.child("tileoffset") {
        set.tileoffset.x = offset.number("x")?;
        set.tileoffset.y = offset.number("y")?;
    }
    Ok(set)
}

fn tile(element: &Element) -> Result<Tile, String> {
    let mut tile = Tile {
        id: element.number("id")?,
        kind: element.string("type"),
        class: element.string("class"),
        properties: properties(element),
        image: image_attribute(element, "source"),
        transparentcolor: image_attribute(element, "trans"),
        x: element.number("x")?,
        y: element.number("y")?,
        width: element.number("width")?,
        height: element.number("height")?,
        ..Tile::default()
    };
    for corner in element.string("terrain").split(',').take(4) {
        tile.terrain.push(corner.parse().unwrap_or(-1));
    }
    if let Some(shapes) = element.child("objectgroup") {
        tile.objectgroup = Some(Box::new(layer(shapes, "objectgroup")?));
    }
    for frame in element.all_in("animation", "frame") {
        tile.animation.push(Frame {
            tileid: frame.number("tileid")?,
            duration: frame.number("duration")?,
        });
    }
    Ok(tile)
}

fn wang_set(element: &Element) -> Result<WangSet, String> {
    let mut wangtiles = Vec::new();
    for tile in element.all("wangtile") {
        wangtiles.push(WangTile {
            tileid: tile.number("tileid")?,
            wangid: wang_id(&tile.string("wangid")),
        });
    }
    Ok(WangSet {
        colors: element.all("wangcolor").map(named).collect(),
        edgecolors: element.all("wangedgecolor").map(named).collect(),
        cornercolors: element.all("wangcornercolor").map(named).collect(),
        wangtiles,
    })
}

/// Before Tiled 1.5 it is one number, with a colour in each hex digit from the last.
fn wang_id(text: &str) -> Vec<u32> {
    let Some(digits) = text.strip_prefix("0x") else {
        let colours = text.split(',').take(8);
        return colours
            .map(|colour| colour.trim().parse().unwrap_or(0))
            .collect();
    };
    let colours = digits.chars().rev().take(8);
    colours
        .map(|digit| digit.to_digit(16).unwrap_or(0))
        .collect()
}

fn named(element: &Element) -> Named {
    Named {
        name: element.string("name"),
    }
}

fn image_attribute(owner: &Element, name: &str) -> String {
    match owner.child("image") {
        Some(image) => image.string(name),
        None => String::new(),
    }
}

/// The file that had the classes of objects before Tiled 1.9.
pub fn object_types(element: &Element) -> Result<Vec<PropertyType>, String> {
    if element.name != "objecttypes" {
        return Err(format!("it holds a <{}>, and no types", element.name));
    }
    let classes = element.all("objecttype").map(|class| PropertyType {
        name: class.string("name"),
        members: Properties(class.all("property").map(property).collect()),
        ..PropertyType::default()
    });
    Ok(classes.collect())
}

fn properties(owner: &Element) -> Properties {
    Properties(
        owner
            .all_in("properties", "property")
            .map(property)
            .collect(),
    )
}

/// A property, or an item of a list. A value that does not suit its type stays text.
fn property(element: &Element) -> Property {
    let given = element.attribute("value").or(element.attribute("default"));
    let text = given.unwrap_or(&element.text);
    let kind = element.string("type");
    let value = match kind.as_str() {
        "class" => PropertyValue::Members(properties(element).0),
        "list" => PropertyValue::Items(element.all("item").map(property).collect()),
        "bool" => PropertyValue::Plain(matches!(text, "true" | "1").into()),
        "int" | "float" | "object" => {
            let number = text.parse().ok().and_then(Number::from_f64);
            PropertyValue::Plain(number.map_or(Value::from(text), Value::Number))
        }
        _ => PropertyValue::Plain(text.into()),
    };
    Property {
        name: element.string("name"),
        kind,
        propertytype: element.string("propertytype"),
        value,
    }
}
