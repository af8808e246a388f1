//! The collision groups of the colliders that Driftlands makes.

use fyrox::scene::collider::InteractionGroups;

/// The groups of the colliders that Driftlands makes, while they are solid. By default each is in
/// every group, and collides with everything.
///
/// Give the coast a group of its own, and leave that out of an arrow's or a ray's filter:
///
/// ```
/// use driftlands::CollisionGroups;
/// use fyrox::scene::collider::{BitMask, InteractionGroups};
///
/// let water = BitMask(0b10);
/// let mut groups = CollisionGroups::default();
/// groups.coast = InteractionGroups::new(water, BitMask::all());
/// groups.gates = groups.coast;
/// // Give `groups` to `Driftlands::set_collision_groups`, and this to the arrow.
/// let arrow = InteractionGroups::new(BitMask::all(), BitMask(!water.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CollisionGroups {
    /// The edge of the walkable ground of home and of each land: water, and solid tiles.
    pub coast: InteractionGroups,
    /// The gate at the end of each pier.
    pub gates: InteractionGroups,
    /// The objects that are solid, and the solid things that have been built.
    pub objects: InteractionGroups,
}
