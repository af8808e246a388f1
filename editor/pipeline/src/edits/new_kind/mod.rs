//! Makes a kind from a file of art, and has it follow that file.

mod following;

pub use following::prepare_kind_following;

use crate::{
    ArtOptions, Error, KindArt, Transaction,
    kind_art::{
        record::{Record, tile_pixels},
        with_its_export,
    },
    scaffold::{
        self, Ids,
        kinds::{self, Body, Look},
    },
};
use driftlands::rules::defs::{self, Kind, Property, PropertyType, Role, paths};
use driftlands_project as project;
use fyrox::{core::uuid::Uuid, scene::Scene};
use std::{
    env,
    path::{Path, PathBuf},
};

/// The clips for an enemy's looks, as the sample and the starter number them.
const ENEMY_LOOKS: [&str; 4] = ["walk", "run", "hurt", "die"];

/// A kind to make from a picture, an Aseprite file or its JSON export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewKind {
    /// Its id, such as `bat`.
    pub id: String,
    /// What it is. With none, it is what it is declared as, or else an enemy if it can walk, or else an object.
    pub is: Option<Role>,
    /// Whether its objects are solid.
    pub solid: bool,
    /// The file that it is made from, and follows.
    pub source: PathBuf,
    /// How to read that.
    pub options: ArtOptions,
}

impl NewKind {
    /// What it would be in the project in `root`, and its clips. Nothing is written.
    ///
    /// # Errors
    /// If the config or the art cannot be read.
    pub fn preview(&self, root: &Path) -> Result<(Role, KindArt), Error> {
        let source = with_its_export(&self.source, &self.options);
        let declared = project::read_kinds(root).0.remove(&self.id).flatten();
        let is = self.is.or(declared.map(|kind| kind.is));
        let read_as = is.unwrap_or(Role::Object);
        let art = KindArt::read(&source, &self.options, read_as, tile_pixels(root)?)?;
        let mut words = art.clips.iter().flat_map(|clip| clip.name.split('_'));
        let walks = words.any(|word| ["walk", "run", "move", "fly"].contains(&word));
        Ok((is.unwrap_or(if walks { Role::Enemy } else { read_as }), art))
    }

    /// Prepares to write its prefab, picture and JSON. A kind that is declared, and has no prefab,
    /// keeps its properties.
    ///
    /// # Errors
    /// As [`preview`](Self::preview), and if the id cannot be one, or has a prefab.
    pub fn prepare(&self, root: &Path) -> Result<Transaction, Error> {
        let id = &self.id;
        if let Some(problem) = defs::id_problem(id).or_else(|| defs::reserved_name_problem(id)) {
            return Err(Error::Refused(problem));
        }
        let (prefab, json) = (paths::kind(id), paths::kind_definition(id));
        if root.join(&prefab).exists() {
            return Err(Error::Refused(format!(
                "There is a kind `{id}` already. Choose another id."
            )));
        }
        let material = picture_file(id).replace(".png", ".material");
        for file in [&picture_file(id), &material] {
            if root.join(file).exists() {
                return Err(Error::in_the_way(Path::new(file)));
            }
        }
        let (is, art) = self.preview(root)?;
        let mut kind = if root.join(&json).exists() {
            project::read_definition(root, &json)?
        } else {
            declaration(root, is, &art)
        };
        kind.is = is;
        kind.solid |= self.solid;
        kind.art = serde_json::to_value(Record::new(root, &self.options, &art)).ok();

        let staging = tempfile::tempdir().map_err(Error::file(env::temp_dir()))?;
        let path = |file: &str| staging.path().join(file);
        let ids = Ids(Uuid::new_v4());
        let [texture_id, material_id] = ["texture", "material"].map(|name| ids.of(name));
        scaffold::write_texture(&path(&picture_file(id)), texture_id, &art.picture, false)?;
        kinds::write_material(&path(&material), material_id, texture_id)?;
        scaffold::write_scene(&path(&prefab), ids, scene(id, &kind, &art, material_id))?;
        let mut transaction = Transaction::default();
        transaction.add_staged(staging.path(), |_| true)?;
        transaction.add_definition(json, &kind);
        Ok(transaction)
    }
}

fn picture_file(id: &str) -> String {
    format!("data/kinds/art/{id}.png")
}

/// An enemy or a node starts with the properties that all the others have, such as `health`.
fn declaration(root: &Path, is: Role, art: &KindArt) -> Kind {
    let mut kind = Kind::new(is);
    if is == Role::Object {
        let [width, height] = art.figure().0.map(|cells| (cells.round() as u32).max(1));
        // What is taller than it is wide stands up, as a tree does.
        kind.size = [width, height.min(width)];
    } else if matches!(is, Role::Enemy | Role::Node) {
        let (kinds, _) = project::read_kinds(root);
        let mut others = kinds.values().flatten().filter(|other| other.is == is);
        kind.properties = (others.next().map(|it| it.properties.clone())).unwrap_or_default();
        for other in others {
            (kind.properties).retain(|name, _| other.properties.contains_key(name));
            take_lesser_numbers(&mut kind, other);
        }
        // Free text, such as what an ore gives, is the other kind's own.
        for property in kind.properties.values_mut() {
            if property.value_type == PropertyType::Text && property.choices.is_empty() {
                property.default = None;
            }
        }
    }
    kind
}

/// So that a new enemy starts as weak as any, and not as a copy of the boss.
fn take_lesser_numbers(kind: &mut Kind, other: &Kind) {
    for (name, property) in &mut kind.properties {
        if let Some(Property::Number(own)) = &mut property.default
            && let Some(others) = other.number(name)
        {
            *own = own.min(others);
        }
    }
}

fn scene(id: &str, kind: &Kind, art: &KindArt, material: Uuid) -> Scene {
    let (feet, z, body) = match kind.is {
        Role::Enemy => (0.3, 0.0, Body::Kinematic(0.3)),
        Role::Scatter => (0.3, 0.1, Body::None),
        Role::Entity => (0.3, 0.0, Body::None),
        _ => (kind.size[1] as f32 / 2.0, 0.0, Body::None),
    };
    let look = Look {
        clips: art.clips.clone(),
        drop: feet + art.cells()[1] / 2.0 - art.figure().1,
        z,
        body,
    };
    let looks = ENEMY_LOOKS.iter().filter(|_| kind.is == Role::Enemy);
    let sheet = kinds::SpriteSheet {
        material,
        size: art.picture.dimensions().into(),
        tile_size: art.tile_size,
    };
    sheet.scene(id, look, looks.map(ToString::to_string).collect())
}
