//! The `Flipbook` script, which animates a sprite from a sheet.

use driftlands_rules::Key;
use fyrox::{
    core::{
        color::Color, math::Rect, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{dim2::rectangle::Rectangle, graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

/// Animates the 2D rectangle that it is on, with one of a list of clips from the rectangle's texture.
///
/// In a kind's prefab, Driftlands chooses the clip, and a number past the last wraps around:
///
/// | For | The clip is |
/// |---|---|
/// | An entity | Its [`look`](crate::rules::Pose::look) |
/// | An object | Its value under [`Flipbook::CLIP`], of this visit or a lasting one, or else the first |
/// | A node | The first while it is whole, the last when it is spent, and those between as it wears |
/// | Scatter | Each in turn, so make them variants |
#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "5b27c9e4-a3d8-4716-8f50-c1e6b4d09a72")]
#[visit(optional)]
pub struct Flipbook {
    /// The first one plays until another is chosen.
    pub clips: InheritableVariable<Vec<Clip>>,
    #[reflect(hidden)]
    #[visit(skip)]
    playback: Playback,
}

#[derive(Clone, Copy, Debug, Default)]
struct Playback {
    clip: usize,
    seconds: f32,
    /// The frame that the rectangle shows, once it shows one of this clip.
    shown: Option<u32>,
}

/// One animation of a [`Flipbook`]: frames of one size, side by side in the texture.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "e6f0183a-7b45-4d92-a1c7-39d8f52b6e04")]
#[visit(optional)]
#[non_exhaustive]
pub struct Clip {
    /// The first frame, in pixels from the texture's top left. The others run to its right.
    pub first_frame: Rect<u32>,
    /// How many frames there are.
    pub frames: u32,
    /// How fast it plays.
    pub frames_per_second: f32,
    /// Whether it starts again at the end. If not, the last frame stays.
    pub looped: bool,
    /// The rectangle's colour from the start of the clip.
    pub color: Color,
}

impl Clip {
    /// A clip that loops, with no tint.
    pub fn new(first_frame: Rect<u32>, frames: u32, frames_per_second: f32) -> Self {
        Self {
            first_frame,
            frames,
            frames_per_second,
            looped: true,
            color: Color::WHITE,
        }
    }

    fn frame_at(&self, seconds: f32) -> u32 {
        let frame = (seconds * self.frames_per_second) as u32;
        let frames = self.frames.max(1);
        if self.looped {
            frame % frames
        } else {
            frame.min(frames - 1)
        }
    }
}

impl Default for Clip {
    fn default() -> Self {
        Self::new(Rect::new(0, 0, 32, 32), 1, 8.0)
    }
}

impl Flipbook {
    /// The key of the value that chooses an object's clip. Set it in your
    /// [`Game`](crate::rules::Game) to show a chest open on every machine.
    pub const CLIP: Key<u8> = driftlands_rules::CLIP;

    /// A flipbook that plays the first of `clips`.
    pub fn new(clips: Vec<Clip>) -> Self {
        Self {
            clips: InheritableVariable::new_modified(clips),
            playback: Playback::default(),
        }
    }

    /// Has every flipbook at or under `root` play its clip number `clip`, unless it already does.
    pub fn play(graph: &mut Graph, root: Handle<Node>, clip: usize) {
        Self::play_chosen(graph, root, |_| clip);
    }

    /// As [`play`](Self::play), where `choose` picks a clip from how many a flipbook has.
    pub(crate) fn play_chosen(
        graph: &mut Graph,
        root: Handle<Node>,
        choose: impl Fn(usize) -> usize,
    ) {
        if !graph.is_valid_handle(root) {
            return;
        }
        let nodes: Vec<_> = graph.traverse_handle_iter(root).collect();
        for node in nodes {
            let Some(script) = graph[node].try_get_script_mut::<Self>() else {
                continue;
            };
            // It is taken out, because it changes the node that holds it.
            let mut flipbook = std::mem::take(script);
            let count = flipbook.clips.len().max(1);
            let clip = choose(count) % count;
            if clip != flipbook.playback.clip {
                flipbook.playback = Playback {
                    clip,
                    ..Playback::default()
                };
            }
            flipbook.show(&mut graph[node]);
            if let Some(script) = graph[node].try_get_script_mut() {
                *script = flipbook;
            }
        }
    }

    /// Puts the current frame on `node`. `None` if it is no rectangle, or has no texture yet.
    fn show(&mut self, node: &mut Node) -> Option<()> {
        let clip = self.clips.get(self.playback.clip)?;
        let frame = clip.frame_at(self.playback.seconds);
        if self.playback.shown == Some(frame) {
            return Some(());
        }
        let rectangle = node.cast_mut::<Rectangle>()?;
        let material = rectangle.material().state();
        let texture = material.data_ref()?.texture("diffuseTexture")?;
        drop(material);
        let sheet = texture.state().data_ref()?.kind().rectangle_size()?;

        let sheet = sheet.cast::<f32>();
        let size = clip.first_frame.size.cast::<f32>().component_div(&sheet);
        let first = clip
            .first_frame
            .position
            .cast::<f32>()
            .component_div(&sheet);
        let left = first.x + frame as f32 * size.x;
        rectangle.set_uv_rect(Rect::new(left, first.y, size.x, size.y));
        if self.playback.shown.is_none() {
            rectangle.set_color(clip.color);
        }
        self.playback.shown = Some(frame);
        Some(())
    }
}

impl ScriptTrait for Flipbook {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.playback.seconds += context.dt;
        self.show(&mut context.scene.graph[context.handle]);
        Ok(())
    }
}
