//! A stored value as JSON, and back. What JSON cannot say is an object whose one field is a *form*,
//! such as `{"$bytes": "00ff"}`. `docs/reference/commands.md` lists them.

use super::json::Json;
use crate::{bytes::Bytes, finding::did_you_mean, stored::Stored};
use ciborium::Value as Cbor;
use std::collections::HashSet;

const MAP: &str = "$map";
const BYTES: &str = "$bytes";
const FLOAT: &str = "$float";
const INTEGER: &str = "$integer";
const UNNAMED: &str = "$unnamed";
const UNCONVERTED: &str = "$unconverted";
const CBOR: &str = "$cbor";

/// Each form, with an example of what it holds.
const FORMS: [(&str, &str); 7] = [
    (MAP, "[[KEY, VALUE]]"),
    (BYTES, r#""00ff""#),
    (FLOAT, r#""NaN""#),
    (INTEGER, r#""5""#),
    (UNNAMED, r#""00ff""#),
    (UNCONVERTED, "[1, VALUE]"),
    (CBOR, r#""f6""#),
];

pub(super) fn to_json(stored: &Stored) -> Json {
    let bytes = &stored.bytes.0;
    let json = if stored.has_names {
        let json = read_cbor(bytes).as_ref().and_then(cbor_to_json);
        json.unwrap_or_else(|| form(CBOR, to_hex(bytes)))
    } else {
        form(UNNAMED, to_hex(bytes))
    };
    if stored.missed_conversions == 0 {
        return json;
    }
    let missed = Json::Integer(stored.missed_conversions.into());
    form(UNCONVERTED, Json::Array(vec![missed, json]))
}

/// The error is the cause.
pub(super) fn from_json(json: &Json) -> Result<Stored, String> {
    match as_form(json) {
        Some((UNCONVERTED, Json::Array(parts))) => {
            let [Json::Integer(missed), value] = &parts[..] else {
                return Err(misuse_of(UNCONVERTED));
            };
            let mut stored = from_json(value)?;
            stored.missed_conversions =
                u32::try_from(*missed).map_err(|_| misuse_of(UNCONVERTED))?;
            Ok(stored)
        }
        Some((UNNAMED, Json::Text(hex))) => Ok(Stored::unnamed(Bytes(from_hex(hex)?.into()))),
        Some((CBOR, Json::Text(hex))) => Ok(Stored::named(from_hex(hex)?)),
        _ => {
            let mut bytes = Vec::new();
            ciborium::into_writer(&json_to_cbor(json)?, &mut bytes)
                .map_err(|cause| cause.to_string())?;
            read_cbor(&bytes).ok_or("it is nested too deeply")?;
            Ok(Stored::named(bytes))
        }
    }
}

fn read_cbor(mut bytes: &[u8]) -> Option<Cbor> {
    let cbor = ciborium::from_reader(&mut bytes).ok()?;
    bytes.is_empty().then_some(cbor)
}

/// It is `None` if `cbor` holds something that only CBOR has, such as a tag.
fn cbor_to_json(cbor: &Cbor) -> Option<Json> {
    let json = match cbor {
        Cbor::Null => Json::Null,
        Cbor::Bool(value) => Json::Bool(*value),
        Cbor::Integer(value) => match i128::from(*value) {
            value if value >= i64::MIN.into() => Json::Integer(value),
            value => form(INTEGER, Json::Text(value.to_string())),
        },
        Cbor::Tag(_, inner) if inner.is_bytes() => {
            let digits = match cbor.deserialized::<u128>() {
                Ok(positive) => positive.to_string(),
                Err(_) => cbor.deserialized::<i128>().ok()?.to_string(),
            };
            form(INTEGER, Json::Text(digits))
        }
        Cbor::Float(value) if value.is_finite() => Json::Float(*value),
        Cbor::Float(value) => form(FLOAT, Json::Text(value.to_string())),
        Cbor::Text(text) => Json::Text(text.clone()),
        Cbor::Bytes(bytes) => form(BYTES, to_hex(bytes)),
        Cbor::Array(items) => Json::Array(items.iter().map(cbor_to_json).collect::<Option<_>>()?),
        Cbor::Map(entries) => map_to_json(entries)?,
        _ => return None,
    };
    Some(json)
}

fn map_to_json(entries: &[(Cbor, Cbor)]) -> Option<Json> {
    let names: Vec<&str> = entries
        .iter()
        .filter_map(|(key, _)| key.as_text())
        .collect();
    let looks_like_a_form = matches!(names[..], [name] if name.starts_with('$'));
    if names.len() == entries.len() && !looks_like_a_form && repeated(&names).is_none() {
        let mut fields = Vec::new();
        for (name, (_, value)) in names.into_iter().zip(entries) {
            fields.push((name.to_owned(), cbor_to_json(value)?));
        }
        return Some(Json::Object(fields));
    }
    let mut pairs = Vec::new();
    for (key, value) in entries {
        pairs.push(Json::Array(vec![cbor_to_json(key)?, cbor_to_json(value)?]));
    }
    Some(form(MAP, Json::Array(pairs)))
}

fn json_to_cbor(json: &Json) -> Result<Cbor, String> {
    if let Some((name, content)) = as_form(json) {
        return form_to_cbor(name, content);
    }
    let cbor = match json {
        Json::Null => Cbor::Null,
        Json::Bool(value) => Cbor::Bool(*value),
        Json::Integer(value) => Cbor::from(*value),
        Json::Float(value) => Cbor::Float(*value),
        Json::Text(text) => Cbor::Text(text.clone()),
        Json::Array(items) => {
            Cbor::Array(items.iter().map(json_to_cbor).collect::<Result<_, _>>()?)
        }
        Json::Object(fields) => {
            let names: Vec<&str> = fields.iter().map(|(name, _)| name.as_str()).collect();
            if let Some(name) = repeated(&names) {
                return Err(format!("it has the field `{name}` twice"));
            }
            let mut entries = Vec::new();
            for (name, field) in fields {
                entries.push((Cbor::Text(name.clone()), json_to_cbor(field)?));
            }
            Cbor::Map(entries)
        }
    };
    Ok(cbor)
}

fn form_to_cbor(name: &str, content: &Json) -> Result<Cbor, String> {
    match (name, content) {
        (BYTES, Json::Text(hex)) => Ok(Cbor::Bytes(from_hex(hex)?)),
        (FLOAT, Json::Text(text)) => text.parse().map(Cbor::Float).map_err(|_| misuse_of(name)),
        (INTEGER, Json::Text(digits)) => {
            let positive = digits.parse::<u128>().map(Cbor::from);
            let any = positive.or_else(|_| digits.parse::<i128>().map(Cbor::from));
            any.map_err(|_| misuse_of(name))
        }
        (MAP, Json::Array(pairs)) => {
            let mut entries = Vec::new();
            for pair in pairs {
                match pair {
                    Json::Array(pair) if pair.len() == 2 => {
                        entries.push((json_to_cbor(&pair[0])?, json_to_cbor(&pair[1])?));
                    }
                    _ => return Err(misuse_of(name)),
                }
            }
            Ok(Cbor::Map(entries))
        }
        _ => Err(misuse_of(name)),
    }
}

fn form(name: &str, content: Json) -> Json {
    Json::Object(vec![(name.to_owned(), content)])
}

fn as_form(json: &Json) -> Option<(&str, &Json)> {
    let Json::Object(fields) = json else {
        return None;
    };
    match &fields[..] {
        [(name, content)] if name.starts_with('$') => Some((name, content)),
        _ => None,
    }
}

fn misuse_of(name: &str) -> String {
    let Some((_, example)) = FORMS.iter().find(|(known, _)| *known == name) else {
        let hint = did_you_mean(name, FORMS.map(|(known, _)| known));
        return format!(
            "`{name}` is no form that `lands` knows.{hint} Write a map that has only this key as a `{MAP}`"
        );
    };
    let place = match name {
        UNNAMED | UNCONVERTED | CBOR => ", and only for a whole value",
        _ => "",
    };
    format!(r#"`{name}` is written as {{"{name}": {example}}}{place}"#)
}

fn repeated<'a>(names: &[&'a str]) -> Option<&'a str> {
    let mut seen = HashSet::new();
    names.iter().copied().find(|name| !seen.insert(*name))
}

fn to_hex(bytes: &[u8]) -> Json {
    Json::Text(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

fn from_hex(hex: &str) -> Result<Vec<u8>, String> {
    let digits: Option<Vec<u32>> = hex.chars().map(|digit| digit.to_digit(16)).collect();
    match digits.as_deref().map(<[u32]>::as_chunks) {
        Some((pairs, [])) => Ok(pairs
            .iter()
            .map(|[high, low]| (high * 16 + low) as u8)
            .collect()),
        _ => Err("bytes are written as two hexadecimal digits each".into()),
    }
}
