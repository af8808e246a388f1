//! Prefabs for the kinds that a project has none for in `data/kinds/`, made from its sprite sheet.
//! They keep a project of version 1, or a designer's new enemy, playable and drawn.

use super::{
    PIXELS_PER_CELL,
    sheet::{Icons, SpriteSheet},
};
use crate::{
    Lands, player,
    rules::{bolts::BOLT, enemies::GUARDIAN, pieces::Piece},
};
use driftlands::{Clip, Flipbook};
use fyrox::{
    asset::Resource,
    core::{algebra::Vector3, color::Color},
    graph::NodeMapping,
    material::{Material, MaterialResource},
    resource::model::Model,
    scene::{
        Scene,
        base::BaseBuilder,
        dim2::{rectangle::RectangleBuilder, rigidbody::RigidBodyBuilder},
        graph::Graph,
        rigidbody::RigidBodyType,
        transform::TransformBuilder,
    },
};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Player,
    Enemy,
    Bolt,
    Piece,
    Node,
    Scatter,
}

/// With no `icons`, as in a headless run, the prefabs have no sprites.
pub fn add_missing(lands: &mut Lands, icons: Option<&Icons>) {
    let project = lands.project().clone();
    let mut roles = BTreeMap::from([
        ("player", Role::Player),
        (BOLT, Role::Bolt),
        (GUARDIAN, Role::Enemy),
    ]);
    for (_, land) in project.definitions().lands() {
        for enemy in &land.template.enemies.kinds {
            roles.insert(&enemy.kind, Role::Enemy);
        }
    }
    if icons.is_some() {
        roles.extend(Piece::ALL.map(|piece| (piece.kind(), Role::Piece)));
        for band in &project.definitions().config().bands {
            roles.insert(&band.id, Role::Scatter);
            roles.insert(&band.node, Role::Node);
            for other in &band.others {
                roles.insert(&other.node, Role::Node);
            }
            for other in &band.others {
                roles.insert(&other.node, Role::Node);
            }
        }
    }
    roles.retain(|kind, _| !project.kinds().iter().any(|other| other == kind));

    let mut material = Material::standard_2d();
    material.bind("diffuseTexture", icons.map(|icons| icons.texture.clone()));
    let material = MaterialResource::new_embedded(material);
    for (kind, role) in roles {
        let mut scene = Scene::new();
        scene.set_skybox(None);
        if role == Role::Enemy {
            let base = BaseBuilder::new().with_child(player::build_collider(&mut scene.graph));
            RigidBodyBuilder::new(base)
                .with_body_type(RigidBodyType::KinematicPositionBased)
                .build(&mut scene.graph);
        }
        if let Some(icons) = icons
            && let Some(clips) = clips(&icons.sheet, kind, role)
        {
            let is_flat = role == Role::Scatter || kind == Piece::Plank.kind();
            add_sprite(&mut scene.graph, &material, clips, role, is_flat);
        }
        lands.add_kind(
            kind,
            Resource::new_embedded(Model::new(NodeMapping::UseHandles, scene)),
        );
    }
}

/// The clips in the order that the game's looks number them.
fn clips(sheet: &SpriteSheet, kind: &str, role: Role) -> Option<Vec<Clip>> {
    match role {
        Role::Player => {
            let mut clips = Vec::new();
            for outfit in ["player0", "player1", "player2", "player3"] {
                for (action, rate) in [("idle", 1.6), ("walk", 9.0), ("swing", 10.0)] {
                    for facing in ["down", "up", "left", "right"] {
                        clips.push(sheet.clip(outfit, &format!("{action}_{facing}"), rate)?);
                    }
                }
            }
            Some(clips)
        }
        Role::Enemy => {
            let chasing = sheet.clip("enemy", kind, 10.0)?;
            let mut hit = chasing.clone();
            hit.color = Color::opaque(255, 70, 70);
            let mut dying = sheet.clip("poof", "", 7.0)?;
            dying.looped = false;
            Some(vec![sheet.clip("enemy", kind, 5.0)?, chasing, hit, dying])
        }
        Role::Bolt => Some(vec![sheet.clip("spark", "", 12.0)?]),
        Role::Piece => {
            let strip = sheet.clip(kind, "", 0.0);
            Some(match strip {
                Some(strip) => stills(&strip),
                None => vec![stills(&sheet.clip("node", "driftwood", 0.0)?).remove(0); 9],
            })
        }
        Role::Node => Some(stills(&sheet.clip("node", kind, 0.0)?)),
        Role::Scatter => Some(stills(&sheet.clip("scatter", kind, 0.0)?)),
    }
}

/// A clip for each frame of `strip`.
fn stills(strip: &Clip) -> Vec<Clip> {
    let mut clips = Vec::new();
    for frame in 0..strip.frames {
        let mut rect = strip.first_frame;
        rect.position.x += frame * rect.size.x;
        clips.push(Clip::new(rect, 1, 0.0));
    }
    clips
}

fn add_sprite(
    graph: &mut Graph,
    material: &MaterialResource,
    clips: Vec<Clip>,
    role: Role,
    is_flat: bool,
) {
    let cells = clips[0].first_frame.size.cast::<f32>() / PIXELS_PER_CELL;
    let drop = if matches!(role, Role::Node | Role::Piece) {
        0.5
    } else {
        0.3
    };
    let z = if is_flat { 0.1 } else { 0.0 };
    let transform = TransformBuilder::new()
        .with_local_position(Vector3::new(0.0, cells.y / 2.0 - drop, z))
        .with_local_scale(cells.push(1.0))
        .build();
    let base = BaseBuilder::new()
        .with_local_transform(transform)
        .with_script(Flipbook::new(clips));
    RectangleBuilder::new(base)
        .with_material(material.clone())
        .build(graph);
}
