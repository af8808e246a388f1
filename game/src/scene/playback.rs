//! [`Playback`]: which of a flipbook's clips plays, from what was chosen and how its entity moves.

use super::clip_names::{ClipName, Facing, Verb, facing, first_with};
use driftlands_rules::Point;

/// How long an entity still walks after a step, since not every frame has one.
const STEP_SECONDS: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// This clip and no other.
    Facing(Facing),
    /// The action of this clip, in the direction that the entity faces.
    Action(usize),
    /// This verb if it was drawn, and else walking or idling, as the entity moves.
    Gait(Verb),
}

#[derive(Clone, Debug)]
pub struct Playback {
    pub names: Vec<ClipName>,
    pub current: Facing,
    pub seconds: f32,
    /// Whether a walk stays on its first frame, for lack of an idle clip.
    is_held: bool,
    choice: Choice,
    heading: Point,
    last_direction: Option<Point>,
    step_seconds_left: f32,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            names: Vec::new(),
            current: Facing::default(),
            seconds: 0.0,
            is_held: false,
            choice: Choice::Facing(Facing::default()),
            heading: Point::new(0.0, -1.0),
            last_direction: None,
            step_seconds_left: 0.0,
        }
    }
}

impl Playback {
    /// Takes the names of the clips, which may be others than those that it chose from.
    pub fn read_names(&mut self, names: Vec<ClipName>) {
        self.names = names;
        self.choice = Choice::Facing(self.current);
    }

    /// What `name` stands for, if these clips have it.
    pub fn named(&self, name: &str) -> Option<Choice> {
        let wanted = ClipName::new(name);
        if wanted.action.is_empty() {
            return None;
        }
        let is_action = |name: &ClipName| name.action == wanted.action;
        let plain_verb = wanted.verb.filter(|_| !wanted.action.contains('_'));
        let like = (self.names.iter().position(is_action))
            .or_else(|| first_with(&self.names, plain_verb?));
        let has_gait = [Verb::Idle, Verb::Walk, Verb::Run].map(|it| first_with(&self.names, it));
        match (wanted.direction, plain_verb) {
            (Some(way), _) => Some(Choice::Facing(facing(&self.names, like?, way, None))),
            (None, Some(Verb::Idle)) => like.map(Choice::Action),
            (None, Some(verb)) if has_gait != [None; 3] => Some(Choice::Gait(verb)),
            (None, _) => like.map(Choice::Action),
        }
    }

    /// What the clip number `clip` stands for. 0 is what a thing has when nothing was chosen.
    pub fn numbered(&self, clip: usize) -> Choice {
        if clip == 0 && self.first_of([Verb::Walk, Verb::Run]).is_some() {
            return Choice::Gait(Verb::Walk);
        }
        Choice::Facing(Facing {
            clip,
            ..Facing::default()
        })
    }

    pub fn choose(&mut self, choice: Choice) {
        self.choice = choice;
        self.pick();
    }

    pub fn step(&mut self, by: Point) {
        // What is knocked back keeps facing the blow.
        if by != Point::default() && !matches!(self.choice, Choice::Gait(Verb::Hurt | Verb::Die)) {
            self.heading = by.unit();
            self.step_seconds_left = STEP_SECONDS;
            self.pick();
        }
    }

    pub fn advance(&mut self, dt: f32) {
        if !self.is_held {
            self.seconds += dt;
        }
        if self.step_seconds_left > 0.0 {
            self.step_seconds_left -= dt;
            if self.step_seconds_left <= 0.0 {
                self.pick();
            }
        }
    }

    /// Lets a step's time pass, so that it stands unless it is told of another.
    pub fn end_step(&mut self) {
        self.advance(STEP_SECONDS);
    }

    fn pick(&mut self) {
        let turned = |like| facing(&self.names, like, self.heading, self.last_direction);
        let (next, is_held) = match self.choice {
            Choice::Facing(facing) => (facing, false),
            Choice::Action(like) => (turned(like), false),
            Choice::Gait(verb) => {
                let (like, is_held) = self.gait(verb);
                (turned(like), is_held)
            }
        };
        let action = |facing: Facing| self.names.get(facing.clip).map(|name| &name.action);
        // A walk keeps its stride round a corner.
        let is_a_turn =
            !matches!(self.choice, Choice::Facing(_)) && action(next) == action(self.current);
        if is_held || (next.clip != self.current.clip && !is_a_turn) {
            self.seconds = 0.0;
        }
        self.current = next;
        self.is_held = is_held;
        self.last_direction = next.direction.or(self.last_direction);
    }

    /// A clip of the action to play for `verb`, and whether it stays on its first frame.
    fn gait(&self, verb: Verb) -> (usize, bool) {
        let walk = self.first_of([verb, Verb::Walk, Verb::Run]);
        let idle = first_with(&self.names, Verb::Idle);
        let is_own_clip = matches!(verb, Verb::Hurt | Verb::Die) && self.first_of([verb]).is_some();
        if is_own_clip || self.step_seconds_left > 0.0 {
            (walk.or(idle).unwrap_or(0), false)
        } else {
            (idle.or(walk).unwrap_or(0), idle.is_none())
        }
    }

    fn first_of<const N: usize>(&self, verbs: [Verb; N]) -> Option<usize> {
        (verbs.into_iter()).find_map(|verb| first_with(&self.names, verb))
    }
}
