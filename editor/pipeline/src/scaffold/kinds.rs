//! Writes kinds' prefabs from the art generator's sprite sheet.

use super::{Ids, empty_scene, image, write_resource, write_scene, write_texture};
use crate::Error;
use driftlands::{Clip, Flipbook, rules::defs::paths};
use driftlands_art::Sheet;
use driftlands_project::layers::TILE_PIXELS;
use fyrox::{
    core::{
        algebra::Vector3,
        color::Color,
        math::Rect,
        pool::Handle,
        uuid::Uuid,
        visitor::{Visit, Visitor},
    },
    material::{Material, MaterialResource},
    resource::texture::TextureResource,
    scene::{
        Scene,
        base::BaseBuilder,
        camera::{CameraBuilder, OrthographicProjection, Projection},
        dim2::{
            collider::{Collider, ColliderBuilder, ColliderShape},
            rectangle::RectangleBuilder,
            rigidbody::RigidBodyBuilder,
        },
        graph::Graph,
        rigidbody::RigidBodyType,
        sound::listener::ListenerBuilder,
        transform::TransformBuilder,
    },
};
use std::path::Path;

/// The picture that holds every sprite.
pub const TEXTURE: &str = "data/actors/actors.png";
/// The one material of all the prefabs, so that their sprites share draw calls.
const MATERIAL: &str = "data/actors/actors.material";
const HIT_TINT: Color = Color::opaque(255, 70, 70);

/// The prefab of one kind: a sprite, and perhaps a body.
#[derive(Clone, Debug)]
pub struct Look {
    /// All of one size.
    pub clips: Vec<Clip>,
    /// How far below the thing's position the sprite's bottom edge is, in cells.
    pub drop: f32,
    /// The sprite's Z, by which it stands, lies on the ground or hangs overhead.
    pub z: f32,
    /// What it collides as.
    pub body: Body,
}

/// The physics of a kind's prefab.
#[derive(Clone, Copy, Debug)]
pub enum Body {
    /// Nothing bumps into it.
    None,
    /// A ball of this radius, which Driftlands moves.
    Kinematic(f32),
    /// The root is a ball that walls stop, and a camera and a listener follow it.
    Hero,
}

/// The sheet that has been written into a project, from which to make prefabs.
pub struct KindWriter<'a> {
    root: &'a Path,
    ids: Ids,
    sheet: Sheet,
}

impl<'a> KindWriter<'a> {
    /// Writes the sprite sheet and its material into the project in `root`.
    pub fn new(root: &'a Path, ids: Ids, sheet: Sheet) -> Result<Self, Error> {
        let texture = Ids(ids.of(TEXTURE)).of("texture");
        write_texture(&root.join(TEXTURE), texture, &image(&sheet.image), false)?;
        write_material(&root.join(MATERIAL), ids.of(MATERIAL), texture)?;
        Ok(Self { root, ids, sheet })
    }

    /// All the frames of the sprite `name`, looped.
    ///
    /// # Panics
    /// If the sheet has no such sprite.
    pub fn clip(&self, name: &str, frames_per_second: f32) -> Clip {
        let sprite = self.sheet.sprites.iter().find(|sprite| sprite.name == name);
        let sprite = sprite.unwrap_or_else(|| panic!("the sheet has no `{name}`"));
        let first_frame = Rect::new(sprite.x, sprite.y, sprite.width, sprite.height);
        Clip::new(first_frame, sprite.frames, frames_per_second)
    }

    /// A thing that fills the foot of its cell, with a clip for each frame of the sprite `name`.
    pub fn stills(&self, name: &str) -> Look {
        let strip = self.clip(name, 0.0);
        let mut clips = Vec::new();
        for frame in 0..strip.frames {
            let mut rect = strip.first_frame;
            rect.position.x += frame * rect.size.x;
            clips.push(Clip::new(rect, 1, 0.0));
        }
        Look {
            clips,
            drop: 0.5,
            z: 0.0,
            body: Body::None,
        }
    }

    /// A player. For each of `outfits` it has idle, walk and swing, each facing down, up, left and right.
    pub fn player(&self, outfits: &[u8]) -> Look {
        let mut clips = Vec::new();
        for outfit in outfits {
            for (action, frames_per_second) in [("idle", 1.6), ("walk", 9.0), ("swing", 10.0)] {
                for facing in ["down", "up", "left", "right"] {
                    clips.push(self.clip(
                        &format!("player{outfit}_{action}_{facing}"),
                        frames_per_second,
                    ));
                }
            }
        }
        Look {
            clips,
            drop: 0.3,
            z: 0.0,
            body: Body::None,
        }
    }

    /// An enemy, whose clips are wandering, chasing, being hit, and the sprite `death` played once.
    pub fn enemy(&self, name: &str, death: &str) -> Look {
        let mut hit = self.clip(name, 10.0);
        hit.color = HIT_TINT;
        let mut death = self.clip(death, 7.0);
        death.looped = false;
        Look {
            clips: vec![self.clip(name, 5.0), self.clip(name, 10.0), hit, death],
            drop: 0.3,
            z: 0.0,
            body: Body::Kinematic(0.3),
        }
    }

    /// Writes the prefabs that `lands init` and the sample both have: the bands' nodes with their
    /// icons, their scatter, a fence, a plank and the objects.
    pub fn write_common(&self) -> Result<(), Error> {
        for (band, node) in [
            ("shore", "driftwood"),
            ("inland", "berries"),
            ("deep", "crystal"),
        ] {
            self.write(node, self.stills(&format!("node_{node}")))?;
            let icon = Look {
                drop: 0.25,
                z: -0.1,
                ..self.stills(&format!("item_{node}"))
            };
            self.write(&format!("{node}_icon"), icon)?;
            let scatter = Look {
                drop: 0.3,
                z: 0.1,
                ..self.stills(&format!("scatter_{band}"))
            };
            self.write(band, scatter)?;
        }
        // These fill their cell, so their frames have a border of one pixel outside it.
        for (kind, z) in [("fence", 0.0), ("plank", 0.1)] {
            let piece = Look {
                drop: 0.5 + 1.0 / TILE_PIXELS as f32,
                z,
                ..self.stills(kind)
            };
            self.write(kind, piece)?;
        }
        for object in ["chest", "sign", "lever", "door", "palisade"] {
            self.write(object, self.stills(object))?;
        }
        Ok(())
    }

    /// Writes `data/kinds/<kind>.rgs`.
    pub fn write(&self, kind: &str, look: Look) -> Result<(), Error> {
        let sheet = SpriteSheet {
            material: self.ids.of(MATERIAL),
            size: [self.sheet.image.width, self.sheet.image.height],
            tile_size: TILE_PIXELS,
        };
        let scene = sheet.scene(kind, look, Vec::new());
        let file = paths::kind(kind);
        write_scene(&self.root.join(&file), Ids(self.ids.of(&file)), scene)
    }
}

/// Writes a material that draws sprites with `texture`.
pub(crate) fn write_material(path: &Path, id: Uuid, texture: Uuid) -> Result<(), Error> {
    let mut material = Material::standard_2d();
    material.bind("diffuseTexture", TextureResource::from(texture));
    let mut visitor = Visitor::new();
    material
        .visit("Material", &mut visitor)
        .expect("a material can be written to memory");
    write_resource(path, id, crate::exact_text(&visitor).as_bytes())
}

/// The picture that a prefab's clips are cut from.
pub(crate) struct SpriteSheet {
    pub material: Uuid,
    /// In pixels.
    pub size: [u32; 2],
    /// How many of its pixels make a cell.
    pub tile_size: u32,
}

impl SpriteSheet {
    /// The prefab of `kind`. `looks` are those of its flipbook.
    pub fn scene(&self, kind: &str, look: Look, looks: Vec<String>) -> Scene {
        let mut scene = empty_scene();
        add_body(&mut scene, look.body);
        self.add_sprite(&mut scene.graph, look, looks);
        let root = scene.graph.get_root();
        scene.graph[root].set_name(kind);
        scene
    }

    fn add_sprite(&self, graph: &mut Graph, look: Look, looks: Vec<String>) {
        let frame = look.clips[0].first_frame;
        let cells = frame.size.cast::<f32>() / self.tile_size as f32;
        let mut flipbook = Flipbook::new(look.clips);
        *flipbook.looks = looks;
        let transform = TransformBuilder::new()
            .with_local_position(Vector3::new(0.0, cells.y / 2.0 - look.drop, look.z))
            .with_local_scale(cells.push(1.0))
            .build();
        let base = BaseBuilder::new()
            .with_name("Sprite")
            .with_local_transform(transform)
            .with_script(flipbook);
        // The editor runs no script, so it needs the first frame spelt out.
        let [width, height] = self.size.map(|side| side as f32);
        let uv = Rect::new(
            frame.x() as f32 / width,
            frame.y() as f32 / height,
            frame.w() as f32 / width,
            frame.h() as f32 / height,
        );
        RectangleBuilder::new(base)
            .with_material(MaterialResource::from(self.material))
            .with_uv_rect(uv)
            .build(graph);
    }
}

fn add_body(scene: &mut Scene, body: Body) {
    let graph = &mut scene.graph;
    match body {
        Body::None => {}
        Body::Kinematic(radius) => {
            let base = BaseBuilder::new()
                .with_name("Body")
                .with_child(add_ball(graph, radius));
            RigidBodyBuilder::new(base)
                .with_body_type(RigidBodyType::KinematicPositionBased)
                .build(graph);
        }
        Body::Hero => {
            let body = RigidBodyBuilder::new(BaseBuilder::new())
                .with_gravity_scale(0.0)
                .with_rotation_locked(true)
                .with_can_sleep(false)
                .build_node();
            graph.change_root_node(body);
            add_ball(graph, 0.3);
            let above = TransformBuilder::new()
                .with_local_position(Vector3::new(0.0, 0.0, -8.0))
                .build();
            let projection = OrthographicProjection {
                z_near: 0.0,
                z_far: 32.0,
                vertical_size: 8.0,
            };
            // With no listener, Fyrox hears every sound from the middle of home.
            let listener = ListenerBuilder::new(BaseBuilder::new().with_name("Listener"));
            CameraBuilder::new(
                BaseBuilder::new()
                    .with_child(listener.build(graph))
                    .with_name("Camera")
                    .with_local_transform(above),
            )
            .with_projection(Projection::Orthographic(projection))
            .build(graph);
        }
    }
}

fn add_ball(graph: &mut Graph, radius: f32) -> Handle<Collider> {
    ColliderBuilder::new(BaseBuilder::new().with_name("Collider"))
        .with_shape(ColliderShape::ball(radius))
        .with_friction(0.0)
        .build(graph)
}
