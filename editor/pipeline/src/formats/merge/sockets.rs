//! The config's pool knows sockets by their indices, which change when one is added or removed. So
//! they have names while it is merged.

use super::{Versions, json::Json};
use serde_json::Value;

/// The key that holds a socket's name meanwhile.
pub const ID_KEY: &str = "<socket>";

pub fn name(configs: &mut Versions<Json>) {
    if configs.base.get("pool").is_none() {
        return;
    }
    let old = configs.base.list_mut("sockets").cloned();
    let old = old.unwrap_or_default();
    for config in [&mut configs.base, &mut configs.ours, &mut configs.theirs] {
        let Some(sockets) = config.list_mut("sockets") else {
            continue;
        };
        let names = names(&old, sockets);
        for (socket, name) in sockets.iter_mut().zip(&names) {
            if let Json::Object(entries) = socket {
                entries.push((ID_KEY.to_owned(), name.clone()));
            }
        }
        map_pool_sockets(config, |index| match index {
            Json::Plain(index) => names.get(index.as_u64()? as usize).cloned(),
            _ => None,
        });
    }
}

/// The inverse of [`name`].
pub fn number(config: &mut Json) {
    let mut names = Vec::new();
    for socket in config.list_mut("sockets").into_iter().flatten() {
        names.extend(socket.get(ID_KEY).cloned());
        if let Json::Object(entries) = socket {
            entries.retain(|(key, _)| key != ID_KEY);
        }
    }
    map_pool_sockets(config, |name| {
        let index = names.iter().position(|other| other == name)?;
        Some(Json::Plain(index.into()))
    });
}

/// Each socket is named by where it was in `old`. One that has moved is known by its side.
fn names(old: &[Json], sockets: &[Json]) -> Vec<Json> {
    let has_anchor =
        |list: &[Json], of: &Json| list.iter().any(|it| it.get("anchor") == of.get("anchor"));
    let mut gone = Vec::from_iter(old.iter().filter(|old| !has_anchor(sockets, old)));
    let mut names = Vec::new();
    for socket in sockets {
        let mut first = socket;
        if !has_anchor(old, socket)
            && let Some(at) = gone
                .iter()
                .position(|it| it.get("side") == socket.get("side"))
        {
            first = gone.remove(at);
        }
        let anchor = serde_json::to_string(&first.get("anchor")).unwrap_or_default();
        names.push(Json::Plain(Value::from(anchor.replace(',', ", "))));
    }
    names
}

fn map_pool_sockets(config: &mut Json, change: impl Fn(&Json) -> Option<Json>) {
    for entry in config.list_mut("pool").into_iter().flatten() {
        if let Some(sockets) = entry.list_mut("sockets") {
            *sockets = sockets.iter().filter_map(&change).collect();
        }
    }
}
