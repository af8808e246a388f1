//! Sparks, and the loot that rises from where it was won.

use super::canvas::{Canvas, Sprite};
use crate::rules::cue::{Cue, Sound};
use driftlands::rules::Point;
use fyrox::core::color::Color;

const SPARK_SECONDS: f32 = 0.2;
const SPARK_FRAMES: f32 = 4.0;
const LOOT_SECONDS: f32 = 0.7;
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
            if let Some(item) = &cue.loot {
                draw_rising_loot(canvas, item, cue.at, *seconds / LOOT_SECONDS);
            }
            *seconds += dt;
        }
        self.showing.retain(|(_, seconds)| *seconds < LOOT_SECONDS);
    }
}

fn draw_spark(canvas: &mut Canvas, cue: &Cue, progress: f32) {
    let colour = match cue.sound {
        Sound::Harvest | Sound::Hit | Sound::Unlock | Sound::Build => Color::WHITE,
        Sound::Hurt | Sound::KnockedOut => HURT_COLOUR,
        _ => return,
    };
    if progress < 1.0 {
        canvas.draw(Sprite {
            kind: "spark",
            name: "",
            frame: (progress * SPARK_FRAMES) as u32,
            foot: cue.at - Point::new(0.0, 0.2),
            colour,
        });
    }
}

/// `progress` runs from 0 to 1.
fn draw_rising_loot(canvas: &mut Canvas, item: &str, from: Point, progress: f32) {
    let opacity = 1.0 - progress.powi(4);
    canvas.draw(Sprite {
        kind: "item",
        name: item,
        frame: 0,
        foot: from + Point::new(0.0, 0.2 + progress.sqrt()),
        colour: Color::WHITE.with_new_alpha((255.0 * opacity) as u8),
    });
}
