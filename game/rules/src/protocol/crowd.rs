//! Many entities' positions, rounded and packed at three or four bytes each.

use super::wire;
use crate::{Entity, EntityId, Point, Pose, bytes::Bytes};
use serde::{Deserialize, Serialize};

/// The most entities in one [`Crowd`].
pub(super) const MOST_MEMBERS: usize = 256;

/// How finely positions are rounded. A position always stays in its cell.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Precision {
    /// To 1/256 of a cell.
    Fine,
    /// To 1/64 of a cell, for what is moving among many others.
    Coarse,
}

impl Precision {
    /// Whether `point` could be a place near `finer`, rounded to this precision.
    pub fn could_stand_for(self, point: Point, finer: Point) -> bool {
        let apart = (finer - point) * self.steps_per_cell() as f32;
        apart.x.abs() < 1.0
            && apart.y.abs() < 1.0
            && self.to_point(self.to_steps(point.x), self.to_steps(point.y)) == point
    }

    fn steps_per_cell(self) -> i32 {
        match self {
            Self::Fine => 256,
            Self::Coarse => 64,
        }
    }

    fn to_steps(self, cells: f32) -> i32 {
        let exact = cells * (2 * self.steps_per_cell()) as f32;
        // `f32::floor` is a library call on most x86 targets, and this runs for each position sent.
        let toward_zero = exact as i32;
        let half_steps = toward_zero.saturating_sub(i32::from(toward_zero as f32 > exact));
        let below = half_steps >> 1;
        let last_of_cell = below | (self.steps_per_cell() - 1);
        (below + (half_steps & 1)).min(last_of_cell)
    }

    fn to_point(self, x: i32, y: i32) -> Point {
        Point::new(x as f32, y as f32) * (1.0 / self.steps_per_cell() as f32)
    }
}

/// Entities on one island that have never been teleported.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Crowd {
    on: Option<wire::DockingId>,
    precision: Precision,
    ids: Vec<IdRun>,
    /// For x, y and the look.
    fields: [Field; 3],
    /// Each member's fields in turn, low bits first.
    members: Bytes,
}

/// Consecutive ids.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct IdRun {
    /// How much greater its first id is than the last of the run before.
    step: u32,
    /// How many ids follow the first.
    more: u8,
}

/// A number that each member has. It takes only the bits that tell the members apart.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Field {
    least: i32,
    bits: u8,
}

impl Field {
    fn spanning(values: impl Iterator<Item = i32>) -> Self {
        let (least, most) = values.fold((i32::MAX, i32::MIN), |(least, most), value| {
            (least.min(value), most.max(value))
        });
        let bits = u32::BITS - most.abs_diff(least).leading_zeros();
        Self {
            least,
            bits: bits as u8,
        }
    }
}

impl Crowd {
    /// Packs `entities`: from one to [`MOST_MEMBERS`], all on one island, in the order of their ids.
    pub(super) fn new(entities: &[&Entity], precision: Precision) -> Self {
        let mut ids: Vec<IdRun> = Vec::new();
        let mut last_id = 0;
        let mut rows = Vec::with_capacity(entities.len());
        for Entity { id, pose, .. } in entities {
            match (id.0 - last_id, ids.last_mut()) {
                (1, Some(run)) => run.more += 1,
                (step, _) => ids.push(IdRun { step, more: 0 }),
            }
            last_id = id.0;
            let x = precision.to_steps(pose.at.x);
            let y = precision.to_steps(pose.at.y);
            rows.push([x, y, i32::from(pose.look)]);
        }

        let fields = [0, 1, 2].map(|index| Field::spanning(rows.iter().map(|row| row[index])));
        let mut writer = BitWriter::default();
        writer.bytes.reserve(4 * rows.len());
        for row in &rows {
            for (value, field) in row.iter().zip(&fields) {
                writer.write(value.abs_diff(field.least), field.bits);
            }
        }
        Self {
            on: entities[0].pose.on.map(Into::into),
            precision,
            ids,
            fields,
            members: Bytes(writer.finish().into()),
        }
    }

    /// The members' poses, as far as they can be read.
    pub fn poses(&self) -> impl Iterator<Item = (EntityId, Pose)> {
        let mut last_id = 0_u32;
        let ids = self.ids.iter().flat_map(move |run| {
            let first_id = last_id.wrapping_add(run.step);
            last_id = first_id.wrapping_add(run.more.into());
            (0..=run.more).map(move |index| EntityId(first_id.wrapping_add(index.into())))
        });
        let mut reader = BitReader {
            bytes: &self.members.0,
            waiting: 0,
            waiting_bits: 0,
        };
        ids.take(MOST_MEMBERS).map_while(move |id| {
            let mut read =
                |field: Field| Some(field.least.wrapping_add_unsigned(reader.read(field.bits)?));
            let [x, y, look] = self.fields;
            let pose = Pose {
                at: self.precision.to_point(read(x)?, read(y)?),
                on: self.on.map(Into::into),
                snaps: 0,
                look: read(look)? as u8,
            };
            Some((id, pose))
        })
    }
}

#[derive(Default)]
struct BitWriter {
    bytes: Vec<u8>,
    waiting: u64,
    waiting_bits: u8,
}

impl BitWriter {
    fn write(&mut self, value: u32, bits: u8) {
        self.waiting |= u64::from(value) << self.waiting_bits;
        self.waiting_bits += bits;
        if self.waiting_bits >= 32 {
            self.bytes.extend((self.waiting as u32).to_le_bytes());
            self.waiting >>= 32;
            self.waiting_bits -= 32;
        }
    }

    fn finish(mut self) -> Vec<u8> {
        let length = usize::from(self.waiting_bits.div_ceil(8));
        self.bytes.extend(&self.waiting.to_le_bytes()[..length]);
        self.bytes
    }
}

struct BitReader<'a> {
    bytes: &'a [u8],
    waiting: u64,
    waiting_bits: u8,
}

impl BitReader<'_> {
    /// It is `None` past the end, and for more than 32 bits.
    fn read(&mut self, bits: u8) -> Option<u32> {
        if bits > 32 {
            return None;
        }
        while self.waiting_bits < bits {
            self.waiting |= u64::from(*self.bytes.split_off_first()?) << self.waiting_bits;
            self.waiting_bits += 8;
        }
        let value = self.waiting & ((1 << bits) - 1);
        self.waiting >>= bits;
        self.waiting_bits -= bits;
        Some(value as u32)
    }
}
