//! Keeps the pictures of lands and biomes in step with their files. A thread draws them.

use crate::{change::Seen, model::Model, project::project_root, thumbnail::Thumbnail};
use driftlands_pipeline::{
    Island,
    thumbnails::{SIDE, Thumbnails},
};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{algebra::Vector2, math::Rect, uuid::Uuid},
    resource::texture::{TextureKind, TexturePixelKind, TextureResource, TextureResourceExtension},
};
use std::{
    collections::BTreeMap,
    thread::{self, JoinHandle},
    time::SystemTime,
};

#[derive(Default)]
pub struct IslandThumbnails {
    files_revision: Seen<u64>,
    /// When each of an island's files had last changed, as its pictures were drawn.
    drawn_from: BTreeMap<Island, [Option<SystemTime>; 3]>,
    drawing: Option<JoinHandle<Vec<(Island, Thumbnails)>>>,
}

impl IslandThumbnails {
    pub fn is_busy(&self) -> bool {
        self.drawing.is_some()
    }

    /// Call it on each tick.
    pub fn update(&mut self, model: &mut Model) {
        if let Some(thread) = self.drawing.take_if(|thread| thread.is_finished()) {
            for (island, drawn) in thread.join().unwrap_or_default() {
                set(&mut model.pictures.lands, &island, drawn.land);
                set(&mut model.pictures.biomes, &island, drawn.biome);
            }
        }
        if self.drawing.is_none() && self.files_revision.is_new(model.revision) {
            self.draw_changed(&model.islands);
        }
    }

    fn draw_changed(&mut self, islands: &[Island]) {
        let mut changed = Vec::new();
        for island in islands {
            let times = Thumbnails::sources(project_root(), island)
                .map(|file| file.metadata().and_then(|file| file.modified()).ok());
            if self.drawn_from.insert(island.clone(), times) != Some(times) {
                changed.push(island.clone());
            }
        }
        if changed.is_empty() {
            return;
        }
        self.drawing = Some(thread::spawn(move || {
            let draw = |island: Island| (island.clone(), Thumbnails::of(project_root(), &island));
            changed.into_iter().map(draw).collect()
        }));
    }
}

fn set(pictures: &mut BTreeMap<Island, Thumbnail>, island: &Island, pixels: Option<Vec<u8>>) {
    match pixels.and_then(thumbnail) {
        Some(picture) => pictures.insert(island.clone(), picture),
        None => pictures.remove(island),
    };
}

fn thumbnail(pixels: Vec<u8>) -> Option<Thumbnail> {
    let kind = TextureKind::Rectangle {
        width: SIDE,
        height: SIDE,
    };
    let format = TexturePixelKind::RGBA8;
    let texture =
        TextureResource::from_bytes(Uuid::new_v4(), kind, format, pixels, ResourceKind::Embedded)?;
    Some(Thumbnail {
        texture,
        uv_rect: Rect::new(0.0, 0.0, 1.0, 1.0),
        size: Vector2::repeat(1.0),
    })
}
