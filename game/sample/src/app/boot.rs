//! Loads what the game needs before it can show the menu or start a session.

use crate::{
    Lands,
    args::Args,
    audio::Audio,
    view::{View, default_kinds},
};
use driftlands::rules::Finding;
use fyrox::{asset::manager::ResourceManager, scene::Scene};

/// The parts of the game that exist only if the project is valid.
pub struct Loaded {
    pub lands: Lands,
    /// It is `None` in a headless run.
    pub presentation: Option<Presentation>,
}

/// What is seen and heard.
#[derive(Debug)]
pub struct Presentation {
    pub view: View,
    pub audio: Audio,
}

/// Opens the project and, unless the run is headless, adds the camera and sprites to `scene`.
pub fn load(
    args: &Args,
    scene: &mut Scene,
    resources: &ResourceManager,
) -> Result<Loaded, Vec<Finding>> {
    let mut lands = Lands::new(args.open_project()?, resources);
    let mut presentation = None;
    if !args.headless {
        presentation = Some(Presentation {
            view: View::new(scene, resources, &args.root()).map_err(|finding| vec![*finding])?,
            audio: Audio::new(resources, &args.root(), args.user_file("volume.txt")),
        });
    }
    let icons = presentation
        .as_ref()
        .map(|presentation| presentation.view.icons());
    default_kinds::add_missing(&mut lands, icons.as_ref());
    Ok(Loaded {
        lands,
        presentation,
    })
}
