//! Driftlands for the Fyrox editor.
#![warn(missing_docs)]

use driftlands::{rules::defs::paths, tooling};
use fyrox::{
    core::algebra::Vector3,
    scene::camera::{OrthographicProjection, Projection},
};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use std::path::Path;

/// Add it with `editor.add_editor_plugin(LandsPlugin::default())`.
#[derive(Default)]
#[non_exhaustive]
pub struct LandsPlugin {}

impl EditorPlugin for LandsPlugin {
    /// Makes home and the lands open in 2D and framed, where Fyrox would open them in perspective.
    fn on_start(&mut self, editor: &mut Editor) {
        let (sources, _) = tooling::read_sources(Path::new("."));
        let lands = sources.lands.iter().map(|(id, land)| (paths::prefab(id), &land.cells));
        for (prefab, cells) in lands.chain([(paths::HOME_PREFAB.to_owned(), &sources.home)]) {
            let Some((low, high)) = cells.as_ref().map(|cells| (cells.drawn().low(), cells.drawn().high())) else {
                continue;
            };
            let camera = &mut editor.settings.scene_settings.entry(prefab.into()).or_default().camera_settings;
            let middle: Vector3<f32> = driftlands::to_world((low.centre() + high.centre()) * 0.5, -8.0);
            let vertical_size = 0.55 * (high.y - low.y).max(high.x - low.x) as f32;
            (camera.position, camera.yaw, camera.pitch) = (middle, 0.0, 0.0);
            camera.projection =
                Projection::Orthographic(OrthographicProjection { z_near: 0.0, z_far: 64.0, vertical_size });
        }
        if std::env::args_os().len() == 1 && sources.home.is_some() {
            editor.message_sender.send(Message::LoadScene(paths::HOME_PREFAB.into()));
        }
    }
}
