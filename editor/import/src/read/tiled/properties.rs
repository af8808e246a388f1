//! Converts Tiled's custom properties.

use super::document;
use crate::{map::Properties, read::add_property};
use driftlands_rules::defs::Property;

/// A colour, a file or an object that is not set is left out.
pub fn convert(source: &document::Properties) -> Properties {
    let mut properties = Properties::new();
    match source {
        document::Properties::ByName(values) => {
            for (name, value) in values {
                add_property(&mut properties, name, value);
            }
        }
        document::Properties::List(list) => {
            for document::Property { name, kind, value } in list {
                if kind == "object" {
                    if let Some(id @ 1.0..) = value.as_f64() {
                        let object = id.to_string();
                        properties.insert(name.clone(), Property::Object { object });
                    }
                } else if value != "" || matches!(kind.as_str(), "" | "string") {
                    add_property(&mut properties, name, value);
                }
            }
        }
    }
    properties
}
