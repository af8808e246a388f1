//! Gives a kind's prefab the clips of its changed art. The file is edited as a tree, so that all that
//! the designer added stays, scripts of unknown types included.

use super::picture_file;
use crate::{
    Error, KindArt, Transaction, files,
    formats::{
        scene::{Scene, clips_of},
        visitor_tree::Part,
    },
    kind_art::{
        record::{Record, Taken},
        with_its_export,
    },
    scaffold::{
        self, Ids,
        kinds::{Body, Look, SpriteSheet},
    },
};
use driftlands::rules::defs::{Kind, paths};
use driftlands_project as project;
use fyrox::core::uuid::Uuid;
use std::{fs, path::Path};

/// Prepares to bring the kind `id` of the project in `root` up to date with its art, or with
/// `moved_to`, which it then follows in its place.
///
/// # Errors
/// If the kind follows no file, or that or its prefab cannot be read.
pub fn prepare_kind_following(
    root: &Path,
    id: &str,
    moved_to: Option<&Path>,
) -> Result<Transaction, Error> {
    let json = paths::kind_definition(id);
    let unknown = || Error::Refused(format!("There is no kind `{id}` that follows a file."));
    if !project::read_kinds(root).0.contains_key(id) {
        return Err(unknown());
    }
    let mut kind: Kind = project::read_definition(root, &json)?;
    let mut old = Record::of(id, &kind).ok_or_else(unknown)??;
    if let Some(file) = moved_to {
        let file = std::path::absolute(file).map_err(Error::file(file))?;
        old.source = with_its_export(&file, &old.options)
            .to_string_lossy()
            .into_owned();
    }
    let art = old.read_art(root, &kind)?;
    // Each following would write over the source, and so call for another.
    let picture = picture_file(id);
    let own = root.join(&picture).canonicalize().ok();
    if own.is_some() && art.files.iter().any(|it| it.canonicalize().ok() == own) {
        return Err(Error::Refused(format!(
            "{picture} is written from the file that it follows. Follow a copy outside data/."
        )));
    }
    let new = Record::new(root, &old.options, &art);

    let mut transaction = Transaction::default();
    if new.taken.digest != old.taken.digest {
        let prefab = paths::kind(id);
        let bytes = files::read(&root.join(&prefab)).map_err(Error::file(&prefab))?;
        let material = root.join(&picture).with_extension("material.meta");
        let meta = fs::read_to_string(material).unwrap_or_default();
        let text = with_art(&bytes, &meta, &art, &old.taken, &new.taken).map_err(|problem| {
            Error::Refused(format!("{prefab} cannot follow its art: {problem}."))
        })?;
        transaction.add(picture, art.png());
        transaction.add(prefab, text.into_bytes());
    } else if moved_to.is_none() {
        return Ok(transaction);
    }
    kind.art = serde_json::to_value(new).ok();
    transaction.add_definition(json, &kind);
    Ok(transaction)
}

/// `material_meta` holds the id of the kind's material, by which its sprites are known.
fn with_art(
    prefab: &[u8],
    material_meta: &str,
    art: &KindArt,
    old: &Taken,
    new: &Taken,
) -> Result<String, String> {
    let fresh = fresh_sprite(art).ok_or("its clips cannot be written")?;
    let mut scene = Scene::read(prefab, None)?;
    let mut sprites = Vec::from_iter(scene.nodes.values_mut());
    sprites.retain_mut(|node| node.base_mut().and_then(clips_of).is_some());
    let has_material = |body: &Part| {
        let material = body.at(&["NodeData", "Material", "Value"]);
        let id = material.and_then(|it| it.field("Uuid")?.strip_prefix("uuid:"));
        id.is_some_and(|id| material_meta.contains(id))
    };
    if sprites.iter().any(|node| has_material(&node.body)) {
        sprites.retain(|node| has_material(&node.body));
    } else {
        // The designer has made its material unique, or given it another.
        let is_alone = sprites.len() == 1;
        sprites.retain(|node| is_alone || node.name() == "Sprite");
    }
    if sprites.is_empty() {
        return Err("it has no rectangle called Sprite with a Flipbook".into());
    }
    for node in sprites {
        if let Some(uv) = node.body.at_mut(&["NodeData", "UvRect"]) {
            uv.clone_from(&fresh.uv);
        }
        if let Some(base) = node.base_mut() {
            if let Some(list) = clips_of(base) {
                let clips = merged_clips(&list.children, &fresh.clips, old);
                list.set_items(clips);
            }
            resize(base, old, new);
        }
    }
    Ok(scene.to_text())
}

/// The parts of a sprite that has just been made from some art.
struct FreshSprite {
    clips: Vec<Part>,
    uv: Part,
}

fn fresh_sprite(art: &KindArt) -> Option<FreshSprite> {
    let sheet = SpriteSheet {
        material: Uuid::max(),
        size: art.picture.dimensions().into(),
        tile_size: art.tile_size,
    };
    let look = Look {
        clips: art.clips.clone(),
        drop: 0.0,
        z: 0.0,
        body: Body::None,
    };
    let text = scaffold::scene_text(Ids(Uuid::nil()), sheet.scene("", look, Vec::new()));
    let scene = Scene::read(text.as_bytes(), None).ok()?;
    let mut node = scene.nodes.into_values().find(|it| it.name() == "Sprite")?;
    Some(FreshSprite {
        clips: clips_of(node.base_mut()?)?.children.clone(),
        uv: node.body.at(&["NodeData", "UvRect"])?.clone(),
    })
}

/// The `fresh` clips, with the colours and loops that the designer chose, and then the clips that
/// the designer added.
fn merged_clips(present: &[Part], fresh: &[Part], old: &Taken) -> Vec<Part> {
    let name_of = |clip: &Part| clip.text("Name").unwrap_or_default().to_owned();
    let (mut taken, mut added) = (Vec::new(), Vec::new());
    let mut names = old.clips.clone();
    for clip in present {
        if let Some(place) = names.iter().position(|name| *name == name_of(clip)) {
            names.remove(place);
            taken.push(clip);
        } else {
            added.push(clip.clone());
        }
    }
    let mut clips = fresh.to_vec();
    for clip in &mut clips {
        let name = name_of(clip);
        let Some(place) = taken.iter().position(|it| name_of(it) == name) else {
            continue;
        };
        let edited = taken.remove(place);
        if let (Some(own), Some(theirs)) = (clip.at_mut(&["Color"]), edited.at(&["Color"])) {
            own.clone_from(theirs);
        }
        let was = format!("bool:{}", !old.once.contains(&name));
        if let Some(looped) = edited.field("Looped").filter(|it| *it != was) {
            clip.set_field("Looped", looped.to_owned());
        }
    }
    clips.extend(added);
    clips
}

/// If the frames have another size, scales the sprite by as much, and keeps its feet where they are.
fn resize(base: &mut Part, old: &Taken, new: &Taken) -> Option<()> {
    if old.cells == new.cells || old.cells.iter().any(|&side| side <= 0.0) {
        return None;
    }
    let [width, height, depth] = vector(base, "LocalScale")?;
    let [x, y, z] = vector(base, "LocalPosition")?;
    let [across, up] = [width / old.cells[0], height / old.cells[1]];
    set_vector(
        base,
        "LocalScale",
        [across * new.cells[0], up * new.cells[1], depth],
    )?;
    set_vector(
        base,
        "LocalPosition",
        [x, y + up * (new.foot - old.foot), z],
    )
}

fn vector(base: &Part, name: &str) -> Option<[f32; 3]> {
    let text = base.at(&["Transform", name])?.field("Value")?;
    let numbers = text.strip_prefix("vec3f32:")?.split("; ");
    Vec::from_iter(numbers.map_while(|it| it.parse().ok()))
        .try_into()
        .ok()
}

fn set_vector(base: &mut Part, name: &str, [x, y, z]: [f32; 3]) -> Option<()> {
    let part = base.at_mut(&["Transform", name])?;
    part.set_field("Value", format!("vec3f32:{x}; {y}; {z}"));
    Some(())
}
