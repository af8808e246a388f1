//! What the config's tide brings, for the timeline and the shares. A paced draw is too dear to
//! repeat for each frame, so it is kept.

use driftlands::rules::{Sources, TemplateId, tide::Schedule};
use driftlands_pipeline::world;
use fyrox::core::color::{Color, Hsv};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// That of a new world. It is `None` if there is no config.
    pub schedule: Option<Schedule>,
    /// Each pooled land's part of all dockings, from 0 to 1.
    pub shares: BTreeMap<TemplateId, f64>,
}

impl Forecast {
    pub fn update(&mut self, sources: &Sources, seed: u64) {
        let Some(plan) = world::plan_of(sources) else {
            *self = Self::default();
            return;
        };
        if self.schedule.as_ref().map(Schedule::plan) != Some(&plan) {
            self.shares = world::shares(&plan);
        }
        self.schedule = Some(Schedule::new(seed, plan));
    }
}

/// A land has one colour on the timeline and among the shares. It is light, to be written on.
pub fn land_colour(sources: &Sources, id: &str) -> Color {
    let index = sources.lands.keys().position(|other| **other == *id);
    let index = index.unwrap_or(0);
    // Eight hues that are far apart, and then those between them.
    let hue = (index * 135 + index / 8 * 17 + 40) % 360;
    let saturation = if index.is_multiple_of(2) { 62.0 } else { 38.0 };
    Hsv::new(hue as f32, saturation, 96.0).into()
}
