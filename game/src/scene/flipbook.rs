//! The `Flipbook` script, which animates a sprite from a sheet.

use super::{
    clip_names::{ClipName, Facing, Verb, words},
    instance::Instance,
    playback::{Choice, Playback},
};
use driftlands_rules::{Key, Point};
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

/// Longer than any clip.
const LONG_AGO_SECONDS: f32 = 3_600.0;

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
///
/// Where the clips have names such as `idle` and `walk_west`, an entity plays the one that fits how
/// it moves, and [`Flipbook::CLIP_NAME`] chooses one by its name.
///
/// | To mean | A name has |
/// |---|---|
/// | A direction | `west` or `left`; `east`, `right` or `side`; `north`, `up` or `back`; `south`, `down` or `front`; two of them, as in `up_left`; or their initials, as in `walk_nw` |
/// | Standing | `idle` or `stand` |
/// | Moving | `walk`, `move`, `fly`, `hop`, or only a direction |
/// | Chasing | `run` or `chase` |
/// | Being hit, during which it does not turn | `hurt`, `hit` or `damage` |
/// | Dying | `die`, `death` or `dead` |
///
/// `walk_west`, `Walk Left` and `walkLeft` are the same. A side that was not drawn is the mirror image of
/// the other, and with no idle clip it stands on the first frame of its walk.
///
/// Where there is a walk, look 0 leaves the choice to Driftlands. [`looks`](Self::looks) gives the numbers
/// names: an enemy from `lands kind` has `walk`, `run`, `hurt` and `die`, and walks or stands for one that
/// was not drawn.
#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "5b27c9e4-a3d8-4716-8f50-c1e6b4d09a72")]
#[visit(optional)]
pub struct Flipbook {
    /// The first one plays until another is chosen.
    pub clips: InheritableVariable<Vec<Clip>>,
    /// The name of the clip for each number, from 0. A number past these is a place in `clips`.
    pub looks: InheritableVariable<Vec<String>>,
    #[reflect(hidden)]
    #[visit(skip)]
    playback: Playback,
    /// The clip and the frame that the rectangle shows.
    #[reflect(hidden)]
    #[visit(skip)]
    shown: Option<(Facing, u32)>,
}

/// One animation of a [`Flipbook`]: frames of one size, side by side in the texture.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "e6f0183a-7b45-4d92-a1c7-39d8f52b6e04")]
#[visit(optional)]
#[non_exhaustive]
pub struct Clip {
    /// What it shows, and perhaps in which direction, such as `walk_west`. It may be empty.
    pub name: String,
    /// The first frame, in pixels from the texture's top left. The others run to its right.
    pub first_frame: Rect<u32>,
    /// How many frames there are.
    pub frames: u32,
    /// How fast it plays.
    pub frames_per_second: f32,
    /// How long each frame lasts. If there is one for each, they replace `frames_per_second`.
    pub durations_ms: Vec<u32>,
    /// Whether it starts again at the end. If not, the last frame stays.
    pub looped: bool,
    /// The rectangle's colour from the start of the clip.
    pub color: Color,
}

impl Clip {
    /// A clip that loops, with no tint.
    pub fn new(first_frame: Rect<u32>, frames: u32, frames_per_second: f32) -> Self {
        Self {
            name: String::new(),
            first_frame,
            frames,
            frames_per_second,
            durations_ms: Vec::new(),
            looped: true,
            color: Color::WHITE,
        }
    }

    /// The clip with a name, which is spelt as `walk_left` is. One that shows a death does not loop.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        self.name = words(name).join("_");
        self.looped &= ClipName::new(name).verb != Some(Verb::Die);
        self
    }

    /// The frame that shows `seconds` after the clip began, counted from 0.
    pub fn frame_at(&self, seconds: f32) -> u32 {
        let total_ms: u64 = self.durations_ms.iter().map(|&ms| u64::from(ms)).sum();
        if total_ms > 0 && self.durations_ms.len() == self.frames as usize {
            let mut ms = (f64::from(seconds) * 1000.0) as u64;
            if self.looped {
                ms %= total_ms;
            }
            let mut end_ms = 0;
            let ended = self.durations_ms.iter().take_while(|&&duration_ms| {
                end_ms += u64::from(duration_ms);
                end_ms <= ms
            });
            return (ended.count() as u32).min(self.frames - 1);
        }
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

    /// The key of the value that chooses an entity's or an object's clip by its name, such as
    /// `attack`, on every machine. While it is set, it counts in place of a look or a [`CLIP`](Self::CLIP).
    pub const CLIP_NAME: Key<String> = driftlands_rules::CLIP_NAME;

    /// A flipbook that plays the first of `clips`.
    pub fn new(clips: Vec<Clip>) -> Self {
        Self {
            clips: InheritableVariable::new_modified(clips),
            ..Self::default()
        }
    }

    /// The clip that plays now.
    pub fn playing(&self) -> Option<&Clip> {
        self.clips.get(self.playback.current.clip)
    }

    /// Has every flipbook at or under `root` play its clip number `clip`, unless it already does.
    pub fn play(graph: &mut Graph, root: Handle<Node>, clip: usize) {
        Self::change_under(graph, root, &mut |book| book.choose_number(clip));
    }

    /// As [`play`](Self::play), by name. `walk_west` is that clip, and `attack` is the attack that faces
    /// the way it last walked. A flipbook with no such clip plays on.
    pub fn play_named(graph: &mut Graph, root: Handle<Node>, name: &str) {
        Self::change_under(graph, root, &mut |book| {
            book.choose(|book| book.playback.named(name));
        });
    }

    /// Tells every flipbook at or under `root` that it has moved `by` in this frame, so that it
    /// turns and walks. Driftlands does so for each entity; call it for a node that you move.
    pub fn walk(graph: &mut Graph, root: Handle<Node>, by: Point) {
        Self::change_under(graph, root, &mut |book| {
            // One that has never been told what to play is as if it had been told 0.
            if book.playback.names.is_empty() {
                book.choose_number(0);
            }
            book.playback.step(by);
        });
    }

    pub(crate) fn go_on_from(&mut self, other: &Self) {
        self.playback = other.playback.clone();
    }

    pub(crate) fn choose_number(&mut self, number: usize) {
        self.choose(|book| Some(book.numbered(number)));
    }

    fn numbered(&self, number: usize) -> Choice {
        let look = self.looks.get(number);
        let named = look.and_then(|name| self.playback.named(name));
        named.unwrap_or_else(|| self.playback.numbered(number % self.clips.len().max(1)))
    }

    fn choose(&mut self, choose: impl FnOnce(&Self) -> Option<Choice>) {
        if self.playback.names.len() != self.clips.len() {
            let names = self.clips.iter().map(|clip| ClipName::new(&clip.name));
            self.playback.read_names(names.collect());
        }
        if let Some(choice) = choose(self) {
            self.playback.choose(choice);
        }
    }

    /// Calls `change` on every flipbook at or under `root`, and shows the result.
    pub(crate) fn change_under(
        graph: &mut Graph,
        root: Handle<Node>,
        change: &mut impl FnMut(&mut Self),
    ) {
        let Ok(node) = graph.try_get_node_mut(root) else {
            return;
        };
        Self::change(node, &mut *change);
        for index in 0..node.children().len() {
            let child = graph[root].children()[index];
            Self::change_under(graph, child, change);
        }
    }

    /// The same for a node that is stowed. No time passes there, so a clip that ends is at its end.
    pub(crate) fn change_unseen(node: &mut Node, change: impl FnOnce(&mut Self)) {
        Self::change(node, |book| {
            change(book);
            if book.playing().is_some_and(|clip| !clip.looped) {
                book.playback.seconds = LONG_AGO_SECONDS;
            }
        });
    }

    fn change(node: &mut Node, change: impl FnOnce(&mut Self)) -> Option<()> {
        // It is taken out, because it changes the node that holds it.
        let mut flipbook = std::mem::take(node.try_get_script_mut::<Self>()?);
        change(&mut flipbook);
        flipbook.show(node);
        *node.try_get_script_mut()? = flipbook;
        Some(())
    }

    /// Puts the current frame on `node`. `None` if it is no rectangle, or has no texture yet.
    fn show(&mut self, node: &mut Node) -> Option<()> {
        let facing = self.playback.current;
        let clip = self.clips.get(facing.clip)?;
        let frame = clip.frame_at(self.playback.seconds);
        if self.shown == Some((facing, frame)) {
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
        rectangle.set_uv_rect(if facing.is_mirrored {
            Rect::new(left + size.x, first.y, -size.x, size.y)
        } else {
            Rect::new(left, first.y, size.x, size.y)
        });
        if self.shown.is_none_or(|(last, _)| last.clip != facing.clip) {
            rectangle.set_color(clip.color);
        }
        self.shown = Some((facing, frame));
        Some(())
    }
}

/// Keeps the flipbooks of one entity or object in step with the world.
#[derive(Default)]
pub(crate) struct ClipFollower {
    shown: Option<(u8, Option<String>)>,
    /// Whether any of their clips has a name. If none has, they cost nothing while their number stays.
    has_names: bool,
}

impl ClipFollower {
    pub fn has_shown(&self) -> bool {
        self.shown.is_some()
    }

    /// Plays the clip that `name` gives, or else `number`.
    pub fn show(
        &mut self,
        graph: &mut Graph,
        instance: &Instance,
        number: u8,
        name: impl FnOnce() -> Option<String>,
    ) {
        if self.shown.as_ref().is_none_or(|shown| shown.0 != number) {
            self.has_names = false;
            instance.change_flipbooks(graph, |book| {
                self.has_names |= book.clips.iter().any(|clip| !clip.name.is_empty());
            });
        } else if !self.has_names || !instance.is_due() {
            return;
        }
        let name = if self.has_names { name() } else { None };
        let wanted = (number, name);
        if self.shown.as_ref() != Some(&wanted) {
            instance.change_flipbooks(graph, |book| {
                book.choose(|book| {
                    let named = wanted.1.as_ref().and_then(|name| book.playback.named(name));
                    named.or_else(|| Some(book.numbered(number.into())))
                });
            });
            self.shown = Some(wanted);
        }
    }

    /// Tells them how far they have moved in this frame.
    pub fn walk(&self, graph: &mut Graph, instance: &Instance, by: Point) {
        if !self.has_names || !instance.is_due() {
            return;
        }
        if instance.is_stowed() {
            instance.change_flipbooks(graph, |book| book.playback.end_step());
        }
        if by != Point::default() {
            instance.change_flipbooks(graph, |book| book.playback.step(by));
        }
    }
}

impl ScriptTrait for Flipbook {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.playback.advance(context.dt);
        self.show(&mut context.scene.graph[context.handle]);
        Ok(())
    }
}
