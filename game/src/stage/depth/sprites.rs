//! The quads of a sorting group's rectangles.

use super::{Quad, Tier};
use crate::{LandView, SortingGroup, stage::docking_of};
use fyrox::{
    core::{
        algebra::{Point3, Vector2, Vector3},
        color::Color,
        pool::Handle,
    },
    renderer::bundle::RenderContext,
    scene::{dim2::rectangle::Rectangle, node::Node},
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
    if quads.len() > first
        && let Some(docking) = docking_of(context.graph, group.handle(), lands.iter().copied())
        && let Some(land) = lands.iter().find(|land| land.docking == docking)
    {
        for quad in &mut quads[first..] {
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
