//! The square grid that home and all lands lie on.
//!
//! +x is east, +y is north, and a cell is one world unit across.

mod bounds;
mod buckets;
mod cell;
mod mask;
mod point;
mod side;

pub(crate) use bounds::Bounds;
pub(crate) use buckets::Buckets;
pub use cell::Cell;
pub use mask::Mask;
pub use point::Point;
pub use side::Side;
