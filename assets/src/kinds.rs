//! The prefab of each kind that the sample game has.

use anyhow::Result;
use driftlands::Clip;
use driftlands_art::Sheet;
use driftlands_pipeline::scaffold::{
    Ids,
    kinds::{Body, KindWriter, Look},
};
use fyrox::core::uuid::Uuid;
use std::path::Path;

/// A Z that hangs a sprite overhead.
const OVERHEAD: f32 = -0.1;

/// Writes the sprite sheet, and `data/kinds/`.
pub fn write_all(sheet: Sheet) -> Result<()> {
    let kinds = KindWriter::new(Path::new("."), Ids(Uuid::nil()), sheet)?;
    kinds.write_common()?;
    kinds.write("player", kinds.player(&[0, 1, 2, 3]))?;
    for enemy in ["crab", "slime", "wisp"] {
        kinds.write(enemy, kinds.enemy(&format!("enemy_{enemy}"), "poof"))?;
    }
    let guardian = Look {
        body: Body::Kinematic(0.45),
        drop: 0.5,
        ..kinds.enemy("enemy_guardian", "guardian_poof")
    };
    kinds.write("guardian", guardian)?;
    let bolt = Look {
        clips: vec![kinds.clip("bolt", 12.0)],
        drop: 0.1,
        z: OVERHEAD,
        body: Body::None,
    };
    kinds.write("bolt", bolt)?;

    for object in ["vault_gate", "workbench", "herb_bed"] {
        kinds.write(object, kinds.stills(object))?;
    }
    // Its first frame is blank, for the dark lamp. The rest are the lit one.
    let mut lighthouse = kinds.stills("lighthouse");
    let lit = Clip::new(lighthouse.clips[1].first_frame, 4, 5.0);
    lighthouse.clips = vec![lighthouse.clips.remove(0), lit];
    kinds.write("lighthouse", lighthouse)?;
    Ok(())
}
