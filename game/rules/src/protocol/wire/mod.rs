//! The wire's own copies of the types that messages carry.
//!
//! No public type is encoded directly, so giving one a new field cannot change the protocol by
//! accident. Each type here has the name of the one that it stands for, and converts both ways.

mod change;
mod schedule;
mod value;

pub(crate) use change::Change;
pub(crate) use schedule::Schedule;
pub(crate) use value::Message;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Point {
    x: f32,
    y: f32,
}

impl From<crate::Point> for Point {
    fn from(point: crate::Point) -> Self {
        Self {
            x: point.x,
            y: point.y,
        }
    }
}

impl From<Point> for crate::Point {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct DockingId {
    socket: u8,
    cycle: u64,
    epoch: u32,
}

impl From<crate::DockingId> for DockingId {
    fn from(id: crate::DockingId) -> Self {
        Self {
            socket: id.socket,
            cycle: id.cycle,
            epoch: id.epoch,
        }
    }
}

impl From<DockingId> for crate::DockingId {
    fn from(id: DockingId) -> Self {
        Self {
            socket: id.socket,
            cycle: id.cycle,
            epoch: id.epoch,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pose {
    at: Point,
    on: Option<DockingId>,
    snaps: u32,
    look: u8,
}

impl From<crate::Pose> for Pose {
    fn from(pose: crate::Pose) -> Self {
        Self {
            at: pose.at.into(),
            on: pose.on.map(Into::into),
            snaps: pose.snaps,
            look: pose.look,
        }
    }
}

impl From<Pose> for crate::Pose {
    fn from(pose: Pose) -> Self {
        Self {
            at: pose.at.into(),
            on: pose.on.map(Into::into),
            snaps: pose.snaps,
            look: pose.look,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Snap {
    to: Point,
    soft: bool,
    is_push: bool,
    sequence: u32,
}

impl From<crate::Snap> for Snap {
    fn from(snap: crate::Snap) -> Self {
        Self {
            to: snap.to.into(),
            soft: snap.soft,
            is_push: snap.is_push,
            sequence: snap.sequence,
        }
    }
}

impl From<Snap> for crate::Snap {
    fn from(snap: Snap) -> Self {
        Self {
            to: snap.to.into(),
            soft: snap.soft,
            is_push: snap.is_push,
            sequence: snap.sequence,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Refusal {
    Closed,
    Missing,
    OutOfReach,
    Spent,
    Unreadable,
    Game(String),
    Invalid(String),
    Blocked,
    Paused,
    PastLimit(String),
    Disconnected,
    UnreadableValue(String),
    Panicked,
    Unconfirmed,
    CoolingDown,
}

impl From<crate::Refusal> for Refusal {
    fn from(refusal: crate::Refusal) -> Self {
        match refusal {
            crate::Refusal::Closed => Self::Closed,
            crate::Refusal::Missing => Self::Missing,
            crate::Refusal::OutOfReach => Self::OutOfReach,
            crate::Refusal::Spent => Self::Spent,
            crate::Refusal::Unreadable => Self::Unreadable,
            crate::Refusal::Blocked => Self::Blocked,
            crate::Refusal::Paused => Self::Paused,
            crate::Refusal::Disconnected => Self::Disconnected,
            crate::Refusal::Panicked => Self::Panicked,
            crate::Refusal::Unconfirmed => Self::Unconfirmed,
            crate::Refusal::CoolingDown => Self::CoolingDown,
            crate::Refusal::UnreadableValue(cause) => Self::UnreadableValue(cause),
            crate::Refusal::PastLimit(limit) => Self::PastLimit(limit),
            crate::Refusal::Game(reason) => Self::Game(reason),
            crate::Refusal::Invalid(reason) => Self::Invalid(reason),
        }
    }
}

impl From<Refusal> for crate::Refusal {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Closed => Self::Closed,
            Refusal::Missing => Self::Missing,
            Refusal::OutOfReach => Self::OutOfReach,
            Refusal::Spent => Self::Spent,
            Refusal::Unreadable => Self::Unreadable,
            Refusal::Blocked => Self::Blocked,
            Refusal::Paused => Self::Paused,
            Refusal::Disconnected => Self::Disconnected,
            Refusal::Panicked => Self::Panicked,
            Refusal::Unconfirmed => Self::Unconfirmed,
            Refusal::CoolingDown => Self::CoolingDown,
            Refusal::UnreadableValue(cause) => Self::UnreadableValue(cause),
            Refusal::PastLimit(limit) => Self::PastLimit(limit),
            Refusal::Game(reason) => Self::Game(reason),
            Refusal::Invalid(reason) => Self::Invalid(reason),
        }
    }
}
