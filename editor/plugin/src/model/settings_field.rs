//! The controls of the Settings page, and the setting that each one changes.

use super::{Input, split_commas};
use driftlands::rules::defs::{EnemyKind, Template};
use driftlands_pipeline::Settings;

/// A control of the settings page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SettingsField {
    InPool,
    PoolWeight,
    /// The count of nodes in the band with this id.
    NodeCount(String),
    /// The count of scatter in the band with this id.
    ScatterCount(String),
    EnemyCount,
    /// The name of the enemy kind with this index. One past the last adds a kind.
    EnemyName(usize),
    EnemyWeight(usize),
    WalkingSpeed,
    TraversalTags,
    /// It has no control here. A press gives the template the key of the land with this id.
    Key(String),
}

impl SettingsField {
    /// Applies the user's `input` in this control to `settings`.
    pub fn set(self, settings: &mut Settings, input: Input) {
        let template = &mut settings.template;
        match (self, input) {
            // A weight of 0 means that the land is not in the pool.
            (Self::InPool, Input::Checked(false)) => settings.weight = 0,
            (Self::InPool, Input::Checked(true)) => settings.weight = settings.weight.max(1),
            (Self::PoolWeight, Input::Number(weight)) if settings.weight > 0 => {
                settings.weight = weight.max(1);
            }
            (Self::NodeCount(band), Input::Number(count)) => {
                template.node_counts.insert(band, count);
            }
            (Self::ScatterCount(band), Input::Number(count)) => {
                template.scatter_counts.insert(band, count);
            }
            (Self::EnemyCount, Input::Number(count)) => template.enemies.count = count,
            (Self::EnemyName(index), Input::Text(name)) => {
                let enemies = &mut template.enemies;
                let had_kinds = !enemies.kinds.is_empty();
                set_enemy_name(&mut enemies.kinds, index, name.trim());
                // A land's first kind of enemy would otherwise never be seen.
                if !had_kinds && !enemies.kinds.is_empty() {
                    enemies.count = enemies.count.max(1);
                }
            }
            (Self::EnemyWeight(index), Input::Number(weight)) => {
                if let Some(kind) = template.enemies.kinds.get_mut(index) {
                    kind.weight = weight;
                }
            }
            (Self::WalkingSpeed, Input::Number(permille)) => {
                template.traversal.speed_permille = permille;
            }
            (Self::TraversalTags, Input::Text(tags)) => {
                template.traversal.tags = split_commas(&tags);
            }
            (Self::Key(id), Input::Press) => template.key = Template::new(&id).key,
            _ => {}
        }
    }
}

/// Renames the kind at `index`, or adds one if there is none. An empty name removes the kind.
fn set_enemy_name(kinds: &mut Vec<EnemyKind>, index: usize, name: &str) {
    match kinds.get_mut(index) {
        Some(kind) => kind.kind = name.into(),
        None => kinds.push(EnemyKind {
            kind: name.into(),
            weight: 1,
        }),
    }
    kinds.retain(|kind| !kind.kind.is_empty());
}
