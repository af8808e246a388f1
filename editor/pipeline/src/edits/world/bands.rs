//! Adding, changing and removing a band. Each land names its bands in three files, which follow.

use crate::{Error, Transaction, formats::visitor_tree::VisitorTree};
use driftlands::rules::{
    Sources,
    defs::{Band, BandNode, Config, Role, new_id_problem, paths, reserved_name_problem},
    limits,
};
use driftlands_project as project;
use driftlands_project::layers::CANDIDATES;
use std::{collections::BTreeMap, path::Path};

pub fn add(config: &mut Config, band: &Band) -> Result<String, Error> {
    refuse_taken_id(config, &band.id)?;
    if let Some(problem) = reserved_name_problem(&band.node) {
        return Err(Error::Refused(problem));
    }
    config.bands.push(band.clone());
    Ok(format!(
        "Added the band {0}. Paint `{CANDIDATES}{0}` on a land, and give it a count in Settings.",
        band.id
    ))
}

pub fn change(
    config: &mut Config,
    sources: &mut Sources,
    id: &str,
    changed: &Band,
) -> Result<String, Error> {
    if changed.id != id {
        refuse_taken_id(config, &changed.id)?;
    }
    let Some(band) = config.bands.iter_mut().find(|band| band.id == id) else {
        return Err(Error::Refused(format!("There is no band `{id}` any more.")));
    };
    for BandNode { node, .. } in changed.nodes() {
        if !has_node(band, &node)
            && let Some(problem) = new_id_problem(&node)
        {
            return Err(Error::Refused(problem));
        }
    }
    *band = changed.clone();
    if changed.id == id {
        return Ok(String::new());
    }
    rename_in_lands(sources, id, Some(&changed.id));
    Ok(format!("Renamed {id} to {} in every land.", changed.id))
}

pub fn remove(config: &mut Config, sources: &mut Sources, id: &str) -> String {
    config.bands.retain(|band| band.id != id);
    rename_in_lands(sources, id, None);
    format!("Removed the band {id} from every land.")
}

/// Adds a declared kind of node that the band lacks, and for choice one that no band has yet.
pub fn add_node(config: &mut Config, sources: &Sources, index: usize) -> Result<String, Error> {
    let bands = config.bands.clone();
    let band = band_at(config, index)?;
    let is_node = |id: &&String| sources.kind(id).is_some_and(|kind| kind.is == Role::Node);
    let declared = sources.kinds.keys().filter(is_node);
    let lacking = declared.filter(|id| !has_node(band, id));
    let chosen = lacking.min_by_key(|id| bands.iter().any(|other| has_node(other, id)));
    let node = chosen.unwrap_or(&band.node).clone();
    let summary = format!(
        "Added {node} to the band {}. Type another kind over it if you like.",
        band.id
    );
    band.others.push(BandNode::new(node, band.swings, 1));
    Ok(summary)
}

pub fn remove_node(config: &mut Config, band: usize, node: usize) -> Result<(), Error> {
    let band = band_at(config, band)?;
    let mut nodes = band.nodes();
    if nodes.len() == 1 || node >= nodes.len() {
        return Err(Error::Refused("A band keeps one kind of node.".into()));
    }
    nodes.remove(node);
    band.set_nodes(&nodes);
    Ok(())
}

fn band_at(config: &mut Config, index: usize) -> Result<&mut Band, Error> {
    let band = config.bands.get_mut(index);
    band.ok_or_else(|| Error::Refused("That band is gone.".into()))
}

fn has_node(band: &Band, kind: &str) -> bool {
    band.nodes().iter().any(|node| node.node == kind)
}

fn refuse_taken_id(config: &Config, id: &str) -> Result<(), Error> {
    if config.bands.iter().any(|band| band.id == id) {
        return Err(Error::Refused(format!("There is a band `{id}` already.")));
    }
    Ok(())
}

/// Renames the band `id` in the definitions of every land, or with no `new_id` takes it out.
fn rename_in_lands(sources: &mut Sources, id: &str, new_id: Option<&str>) {
    for land in sources.lands.values_mut() {
        if let Some(template) = &mut land.template {
            rename_key(&mut template.node_counts, id, new_id);
            rename_key(&mut template.scatter_counts, id, new_id);
        }
        if let Some(cells) = &mut land.cells {
            rename_key(&mut cells.candidates, id, new_id);
        }
    }
}

fn rename_key<T>(map: &mut BTreeMap<String, T>, key: &str, new_key: Option<&str>) {
    if let Some(value) = map.remove(key)
        && let Some(new_key) = new_key
    {
        map.insert(new_key.to_owned(), value);
    }
}

/// Adds to `transaction` each file of a land that names the band `id`, which is renamed or, with no
/// `new_id`, removed.
pub fn rewrite_lands(
    root: &Path,
    before: &Sources,
    after: &Sources,
    id: &str,
    new_id: Option<&str>,
    transaction: &mut Transaction,
) -> Result<(), Error> {
    let layer = format!("{CANDIDATES}{id}");
    let new_layer = new_id.map(|new_id| format!("{CANDIDATES}{new_id}"));
    for ((land, old), new) in before.lands.iter().zip(after.lands.values()) {
        let prefab = paths::prefab(land);
        let rewritten = driftlands_project::files::read(&root.join(&prefab), limits::PACK_BYTES)
            .map_err(|cause| format!("cannot be read: {cause}."))
            .and_then(|bytes| rewrite_prefab(&bytes, &layer, new_layer.as_deref()));
        let (template, rewritten) = match (&new.template, rewritten) {
            (Some(template), Ok(rewritten)) => (template, rewritten),
            // Its own findings will name the old band, once it is mended.
            _ if project::is_draft(root, land) => continue,
            (_, Err(problem)) => return Err(Error::Refused(format!("{prefab} {problem}"))),
            (None, _) => {
                let file = paths::template(land);
                return Err(Error::Refused(format!("{file} cannot be read. Mend it.")));
            }
        };
        if new.template != old.template {
            transaction.add_definition(paths::template(land), template);
        }
        if let Some(cells) = &new.cells
            && new.cells != old.cells
        {
            transaction.add_definition(paths::cells(land), cells);
        }
        if let Some(text) = rewritten {
            transaction.add(prefab, text.into_bytes());
        }
    }
    Ok(())
}

/// The prefab with its `layer` renamed or removed, or `None` if it has no such layer.
fn rewrite_prefab(
    bytes: &[u8],
    layer: &str,
    new_layer: Option<&str>,
) -> Result<Option<String>, String> {
    let Some(mut tree) = VisitorTree::from_saved_text(bytes) else {
        return Err("is not as the editor writes it. Open it and save it, or restore it.".into());
    };
    let found = tree.scene_nodes_named(layer);
    if found.is_empty() {
        return Ok(None);
    }
    if let Some(new_layer) = new_layer
        && !tree.scene_nodes_named(new_layer).is_empty()
    {
        return Err(format!("has a layer `{new_layer}` already."));
    }
    for index in found {
        if let Some(new_layer) = new_layer {
            tree.rename_scene_node(index, layer, new_layer);
        } else if !tree.remove_scene_node(index) {
            return Err(format!("has nodes under `{layer}`. Move them out of it."));
        }
    }
    Ok(Some(tree.to_saved_text()))
}
