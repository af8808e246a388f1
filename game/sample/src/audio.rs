//! Sound effects and the surf. A project with no `data/sounds/` is silent.

use crate::rules::cue::Sound;
use driftlands_project::files;
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        sound::{self, SoundBuffer, SoundBufferResource, SoundBuilder, Status},
    },
};
use std::path::{Path, PathBuf};

const FILES: [(Sound, &str); 13] = [
    (Sound::Swing, "swing"),
    (Sound::Harvest, "harvest"),
    (Sound::Hit, "hit"),
    (Sound::Hurt, "hurt"),
    (Sound::Beaten, "beaten"),
    (Sound::Shoot, "shoot"),
    (Sound::Chest, "chest"),
    (Sound::Unlock, "unlock"),
    (Sound::Roar, "roar"),
    (Sound::Build, "build"),
    (Sound::KnockedOut, "knocked_out"),
    (Sound::Bell, "bell"),
    (Sound::Fanfare, "fanfare"),
];

/// How far away a sound can be heard, in cells.
const EARSHOT: f32 = 18.0;
/// Longer than any effect. With no sound card, nothing else would end one.
const EFFECT_SECONDS: f32 = 2.5;
const SURF_GAIN: f32 = 0.35;
const DEFAULT_VOLUME_PERCENT: u8 = 70;

#[derive(Debug)]
pub struct Audio {
    effects: Vec<(Sound, SoundBufferResource)>,
    surf_buffer: Option<SoundBufferResource>,
    surf: Option<Handle<sound::Sound>>,
    volume_percent: u8,
    /// Where the volume is kept between runs.
    volume_file: Option<PathBuf>,
}

impl Audio {
    /// Starts to load the sounds of the project in `root`.
    pub fn new(resources: &ResourceManager, root: &Path, volume_file: Option<PathBuf>) -> Self {
        let request = |name: &str| {
            let file = format!("data/sounds/{name}.wav");
            root.join(&file)
                .exists()
                .then(|| resources.request::<SoundBuffer>(file))
        };
        let kept = volume_file
            .as_ref()
            .and_then(|file| files::read_text(file).ok()?.trim().parse().ok());
        Self {
            effects: FILES
                .into_iter()
                .filter_map(|(sound, name)| Some((sound, request(name)?)))
                .collect(),
            surf_buffer: request("surf"),
            surf: None,
            volume_percent: kept.unwrap_or(DEFAULT_VOLUME_PERCENT).min(100),
            volume_file,
        }
    }

    pub fn volume_percent(&self) -> u8 {
        self.volume_percent
    }

    pub fn change_volume(&mut self, graph: &mut Graph, by_percent: i8) {
        self.volume_percent = self
            .volume_percent
            .saturating_add_signed(by_percent)
            .min(100);
        if let Some(surf) = self.surf {
            graph[surf].set_gain(SURF_GAIN * self.gain());
        }
        if let Some(file) = &self.volume_file {
            // If it cannot be kept, it still holds for this run.
            _ = files::write(file, self.volume_percent.to_string().as_bytes());
        }
        self.play(graph, Sound::Harvest, 0.0);
    }

    /// Starts the surf once it has loaded. Call it on each frame.
    pub fn update(&mut self, graph: &mut Graph) {
        if let Some(buffer) = self.surf_buffer.take_if(|buffer| buffer.is_ok()) {
            let surf = playing(
                BaseBuilder::new().with_name("Surf"),
                buffer,
                SURF_GAIN * self.gain(),
            );
            self.surf = Some(surf.with_looping(true).build(graph));
        }
    }

    /// Plays `sound` as it is heard from `distance` cells away.
    pub fn play(&self, graph: &mut Graph, sound: Sound, distance: f32) {
        let gain = self.gain() * (1.0 - distance / EARSHOT);
        if gain > 0.0
            && let Some((_, buffer)) = self.effects.iter().find(|(other, _)| *other == sound)
            && buffer.is_ok()
        {
            playing(
                BaseBuilder::new().with_lifetime(EFFECT_SECONDS),
                buffer.clone(),
                gain,
            )
            .build(graph);
        }
    }

    /// The ear hears a square more evenly than a straight line.
    fn gain(&self) -> f32 {
        (f32::from(self.volume_percent) / 100.0).powi(2)
    }
}

fn playing(base: BaseBuilder, buffer: SoundBufferResource, gain: f32) -> SoundBuilder {
    SoundBuilder::new(base)
        .with_buffer(Some(buffer))
        .with_gain(gain)
        .with_spatial_blend_factor(0.0)
        .with_status(Status::Playing)
}
