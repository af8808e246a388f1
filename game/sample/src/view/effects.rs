//! Sparks.

use super::canvas::{Canvas, Sprite};
use crate::rules::cue::{Cue, Sound};
use driftlands::rules::Point;
use fyrox::core::color::Color;

const SPARK_SECONDS: f32 = 0.2;
const SPARK_FRAMES: f32 = 4.0;
const HURT_COLOUR: Color = Color::opaque(255, 70, 70);

/// The cues that are still showing, each with its age in seconds.
#[derive(Debug, Default)]
pub struct Effects {
    showing: Vec<(Cue, f32)>,
}

impl Effects {
    pub fn add(&mut self, cue: Cue) {
        self.showing.push((cue, 0.0));
    }

    /// Call it on each frame.
    pub fn draw(&mut self, canvas: &mut Canvas, dt: f32) {
        for (cue, seconds) in &mut self.showing {
            draw_spark(canvas, cue, *seconds / SPARK_SECONDS);
            *seconds += dt;
        }
        self.showing.retain(|(_, seconds)| *seconds < SPARK_SECONDS);
    }
}

fn draw_spark(canvas: &mut Canvas, cue: &Cue, progress: f32) {
    let colour = match cue.sound {
        Sound::Harvest | Sound::Hit | Sound::Unlock | Sound::Build => Color::WHITE,
        Sound::Hurt | Sound::KnockedOut => HURT_COLOUR,
        _ => return,
    };
    canvas.draw(Sprite {
        kind: "spark",
        name: "",
        frame: (progress * SPARK_FRAMES) as u32,
        foot: cue.at - Point::new(0.0, 0.2),
        colour,
    });
}
