//! The quads of a sorting group's rectangles.

use super::{Quad, Tier};
use crate::{LandView, SortingGroup, scene::stowage::Stowed, stage::docking_of};
use driftlands_rules::DockingId;
use fyrox::{
    core::{
        algebra::{Point3, Vector2, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    renderer::bundle::RenderContext,
    scene::{
        collider::BitMask,
        dim2::rectangle::Rectangle,
        node::{Node, NodeTrait},
    },
};

/// How far in Z a rectangle is from its group before it lies on the ground or hangs overhead. It
/// is a little under a tenth, so that a typed 0.1 counts whatever the rounding.
const TIER_DISTANCE: f32 = 0.099;

/// Adds a quad for each rectangle of `group` that is in view, tinted as its land is.
pub fn collect(
    group: &SortingGroup,
    lands: &[LandView],
    context: &RenderContext,
    quads: &mut Vec<Quad>,
) {
    group.hand_over_to_sorter();
    let foot = context.graph[group.foot()].global_position();
    let first = quads.len();
    for &child in group.children() {
        collect_under(child, foot, context, quads);
    }
    if group.is_flat() {
        for quad in quads[first..]
            .iter_mut()
            .filter(|quad| quad.tier != Tier::Overhead)
        {
            quad.tier = Tier::Ground;
            quad.foot_y = f32::INFINITY;
        }
    }
    if quads.len() > first {
        let docking = docking_of(context.graph, group.handle(), lands.iter().copied());
        tint(&mut quads[first..], docking, lands);
    }
}

/// The same for a thing that is stowed. It is in view only until the next update, when a camera has
/// jumped to it, or if it is very large.
pub fn collect_stowed(
    root: Handle<Node>,
    stowed: &Stowed,
    lands: &[LandView],
    context: &RenderContext,
    quads: &mut Vec<Quad>,
) {
    let Ok(root) = context.graph.try_get_node(root) else {
        return;
    };
    let foot = root.global_position();
    let planes = context.frustum.map_or(&[][..], |frustum| frustum.planes());
    let is_outside = planes.iter().any(|side| side.dot(&foot) < -stowed.radius);
    if is_outside || !root.global_visibility() || !root.is_globally_enabled() {
        return;
    }
    let first = quads.len();
    let shift = (foot - stowed.left_at).xy();
    for rectangle in stowed.rectangles() {
        let mut bounds = rectangle.world_bounding_box();
        bounds.offset(shift.push(0.0));
        if *rectangle.render_mask & context.render_mask != BitMask::none()
            && context
                .frustum
                .is_none_or(|it| it.is_intersects_aabb(&bounds))
        {
            let mut quad = quad_of(rectangle, stowed.left_at);
            quad.corners = quad.corners.map(|corner| corner + shift);
            quad.foot_y = foot.y;
            quads.push(quad);
        }
    }
    tint(&mut quads[first..], stowed.wrapped.land, lands);
}

fn tint(quads: &mut [Quad], docking: Option<DockingId>, lands: &[LandView]) {
    if let Some(land) = lands.iter().find(|land| Some(land.docking) == docking) {
        for quad in quads {
            quad.color = multiply(quad.color, land.tint());
        }
    }
}

fn collect_under(
    node: Handle<Node>,
    foot: Vector3<f32>,
    context: &RenderContext,
    quads: &mut Vec<Quad>,
) {
    let node = &context.graph[node];
    // A group within a group has feet of its own.
    if node.cast::<SortingGroup>().is_some() {
        return;
    }
    if let Some(rectangle) = node.cast::<Rectangle>()
        && node.should_be_rendered(context.frustum, context.render_mask)
    {
        quads.push(quad_of(rectangle, foot));
    }
    for &child in node.children() {
        collect_under(child, foot, context, quads);
    }
}

pub(super) fn quad_of(rectangle: &Rectangle, foot: Vector3<f32>) -> Quad {
    let z = rectangle.global_position().z - foot.z;
    let tier = match z {
        TIER_DISTANCE.. => Tier::Ground,
        _ if z <= -TIER_DISTANCE => Tier::Overhead,
        _ => Tier::Standing,
    };
    let uv = rectangle.uv_rect();
    let mut columns = [uv.position.x, uv.position.x + uv.size.x];
    let mut rows = [uv.position.y, uv.position.y + uv.size.y];
    if rectangle.is_flip_x() {
        columns.reverse();
    }
    if rectangle.is_flip_y() {
        rows.reverse();
    }
    let [left, right] = columns;
    let [top, bottom] = rows;
    let transform = rectangle.global_transform();
    Quad {
        tier,
        foot_y: foot.y,
        z,
        material: (**rectangle.material()).clone(),
        // The screen's left is the scene's +X.
        corners: [(0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)].map(|(x, y)| {
            transform
                .transform_point(&Point3::new(x, y, 0.0))
                .coords
                .xy()
        }),
        tex_coords: [(left, top), (right, top), (right, bottom), (left, bottom)]
            .map(|(u, v)| Vector2::new(u, v)),
        color: rectangle.color(),
    }
}

fn multiply(first: Color, second: Color) -> Color {
    Color::from(first.as_frgba().component_mul(&second.as_frgba()))
}
