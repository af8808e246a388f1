//! Loads what the game needs before it can show the menu or start a session.

use crate::{Lands, args::Args, view::View};
use driftlands::rules::Finding;
use fyrox::{asset::manager::ResourceManager, scene::Scene};

/// The parts of the game that exist only if the project is valid.
pub struct Loaded {
    pub lands: Lands,
    /// It is `None` in a headless run.
    pub view: Option<View>,
}

/// Opens the project and, unless the run is headless, adds the camera and sprites to `scene`.
pub fn load(
    args: &Args,
    scene: &mut Scene,
    resources: &ResourceManager,
) -> Result<Loaded, Vec<Finding>> {
    let project = args.open_project()?;
    let lands = Lands::new(project, resources);
    if args.headless {
        return Ok(Loaded { lands, view: None });
    }
    let view = View::new(scene, resources, &args.root()).map_err(|finding| vec![*finding])?;
    Ok(Loaded {
        lands,
        view: Some(view),
    })
}
