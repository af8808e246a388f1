//! Finds out which typed numbers are floats. A game cannot read an integer as a float, and people
//! and tools write `5` for `5.0`, so the values that the save has already serve as models.

use super::json::{Json, shortened};
use std::collections::HashMap;

/// How many models one part of a value is compared with.
pub(super) const MAX_MODELS: usize = 64;

/// Makes a float of each integer of `json` that stands where the first of `models` to have a number
/// there has a float. A float that was typed as it is shown keeps all of its bits.
pub(super) fn follow_models(json: &mut Json, models: &[&Json]) {
    match json {
        Json::Integer(integer) => {
            let mut numbers = models.iter();
            let first = numbers.find(|model| matches!(model, Json::Integer(_) | Json::Float(_)));
            if let Some(Json::Float(_)) = first {
                *json = Json::Float(*integer as f64);
            }
        }
        Json::Float(typed) => {
            for model in models {
                if let Json::Float(old) = model
                    && shortened(*old).to_bits() == typed.to_bits()
                {
                    *typed = *old;
                    break;
                }
            }
        }
        Json::Array(items) => follow_in_array(items, models),
        Json::Object(fields) => follow_in_object(fields, models),
        Json::Null | Json::Bool(_) | Json::Text(_) => {}
    }
}

fn follow_in_array(items: &mut [Json], models: &[&Json]) {
    let mut arrays = Vec::new();
    for model in models {
        if let Json::Array(array) = model {
            arrays.push(array);
        }
    }
    for (index, item) in items.iter_mut().enumerate() {
        let mut models: Vec<&Json> = arrays.iter().filter_map(|array| array.get(index)).collect();
        // A list's items are alike. A tuple's are not, so a number there follows only its own place.
        if models.is_empty() || matches!(item, Json::Array(_) | Json::Object(_)) {
            let others = arrays.iter().copied().flatten();
            models.extend(others.take(MAX_MODELS.saturating_sub(models.len())));
        }
        follow_models(item, &models);
    }
}

fn follow_in_object(fields: &mut [(String, Json)], models: &[&Json]) {
    let mut by_name: HashMap<&str, Vec<&Json>> = HashMap::new();
    for model in models {
        if let Json::Object(fields) = model {
            for (name, field) in fields {
                by_name.entry(name).or_default().push(field);
            }
        }
    }
    for (name, field) in fields {
        if let Some(models) = by_name.get(name.as_str()) {
            follow_models(field, models);
        }
    }
}
