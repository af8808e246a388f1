//! Looks into a Tiled file's XML before the `tiled` crate parses it.
//!
//! Nothing here reports bad XML. It stops there, and leaves the mistake for the parser to name.

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

/// The value of the attribute `name` on each element that has it, in the file's order.
pub fn attribute_values(text: &str, name: &str) -> Vec<String> {
    let mut reader = lenient_reader(text);
    let mut values = Vec::new();
    loop {
        match reader.read_event() {
            Ok(Event::Start(element) | Event::Empty(element)) => {
                values.append(&mut values_on(&element, name));
            }
            Ok(Event::Eof) | Err(_) => return values,
            Ok(_) => {}
        }
    }
}

/// Rewrites `<data><tile gid="1"/><tile/></data>` as `<data encoding="csv">1,0</data>`.
///
/// An element for each tile is Tiled's oldest encoding, and the one that the `tiled` crate lacks.
pub fn tile_elements_to_csv(text: &str) -> String {
    let mut reader = lenient_reader(text);
    let mut output = String::with_capacity(text.len());
    let mut in_tile_elements = false;
    loop {
        let start = reader.buffer_position();
        let event = match reader.read_event() {
            Ok(Event::Eof) | Err(_) => return output + &text[start..],
            Ok(event) => event,
        };
        let source = &text[start..reader.buffer_position()];
        if !in_tile_elements {
            in_tile_elements = opens_data_with_no_encoding(&event);
            if in_tile_elements {
                output += r#"<data encoding="csv">"#;
            } else {
                output += source;
            }
            continue;
        }
        match event {
            Event::Start(tile) | Event::Empty(tile) if tile.name().as_ref() == b"tile" => {
                let is_first = output.ends_with('>');
                if !is_first {
                    output.push(',');
                }
                output += values_on(&tile, "gid").first().map_or("0", String::as_str);
            }
            Event::End(end) if end.name().as_ref() == b"tile" => {}
            Event::End(end) if end.name().as_ref() == b"data" => {
                in_tile_elements = false;
                output += source;
            }
            // The chunks of an infinite map.
            Event::Start(_) | Event::Empty(_) | Event::End(_) => output += source,
            _ => {}
        }
    }
}

/// It must read at least as far as the parser does, so that the parser sees nothing unchecked.
fn lenient_reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    reader.check_end_names(false);
    reader
}

fn opens_data_with_no_encoding(event: &Event) -> bool {
    let Event::Start(element) = event else {
        return false;
    };
    element.name().as_ref() == b"data" && element.attributes().next().is_none()
}

/// The values of the attribute `name` on `element`. Only a damaged file has more than one.
fn values_on(element: &BytesStart, name: &str) -> Vec<String> {
    let mut values = Vec::new();
    for attribute in element.attributes().with_checks(false) {
        if let Ok(attribute) = attribute
            && attribute.key.local_name().as_ref() == name.as_bytes()
            && let Ok(value) = attribute.unescape_value()
        {
            values.push(value.into_owned());
        }
    }
    values
}
