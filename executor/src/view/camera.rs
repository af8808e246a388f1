//! A camera that keeps every art pixel on whole screen pixels.

use super::{colour, sheet::PIXELS_PER_CELL};
use crate::Lands;
use driftlands::{rules::Point, to_world};
use fyrox::{
    core::pool::Handle,
    engine::input::InputState,
    keyboard::KeyCode,
    scene::{
        base::BaseBuilder,
        camera::{Camera, CameraBuilder, OrthographicProjection, Projection},
        graph::Graph,
    },
};

/// It never changes, because the renderer keeps a buffer for each depth that it has ever drawn at.
const DEPTH: f32 = -8.0;
/// Window rows for each step of zoom.
const ROWS_PER_ZOOM: u32 = 450;
/// World time before a dock at which the camera leans toward the pier.
const LEAN_MS: u64 = 14_000;

#[derive(Debug)]
pub struct Lens {
    camera: Handle<Camera>,
    /// Steps of zoom that the player has added.
    extra_zoom: i32,
    screen_pixels_per_cell: f32,
    lean: Point,
    centre: Point,
    half_size: Point,
}

impl Lens {
    pub fn new(graph: &mut Graph) -> Self {
        let camera =
            colour::true_colours(CameraBuilder::new(BaseBuilder::new().with_name("Camera")))
                .build(graph);
        let zero = Point::default();
        Self {
            camera,
            extra_zoom: 0,
            screen_pixels_per_cell: PIXELS_PER_CELL,
            lean: zero,
            centre: zero,
            half_size: zero,
        }
    }

    /// The nearest point that is on the grid of screen pixels.
    pub fn snap(&self, point: Point) -> Point {
        let scaled = point * self.screen_pixels_per_cell;
        Point::new(scaled.x.round(), scaled.y.round()) * self.screen_pixels_per_cell.recip()
    }

    /// The south-west and north-east corners of what is in view.
    pub fn bounds(&self) -> (Point, Point) {
        (self.centre - self.half_size, self.centre + self.half_size)
    }

    pub fn update(
        &mut self,
        graph: &mut Graph,
        (width, height): (u32, u32),
        input: &InputState,
        lands: &Lands,
        player: Option<Point>,
        dt: f32,
    ) {
        let fitted = (height / ROWS_PER_ZOOM).max(1) as i32;
        let wanted = self.extra_zoom + i32::from(input.is_key_pressed(KeyCode::Equal))
            - i32::from(input.is_key_pressed(KeyCode::Minus));
        self.extra_zoom = wanted.clamp(1 - fitted, 3);
        self.screen_pixels_per_cell = PIXELS_PER_CELL * (fitted + self.extra_zoom) as f32;
        let pixel = self.screen_pixels_per_cell.recip();
        self.half_size = Point::new(width as f32, height.max(1) as f32) * (pixel / 2.0);

        let lean = player
            .and_then(|player| self.lean_toward_arrival(lands, player))
            .unwrap_or_default();
        self.lean = self.lean + (lean - self.lean) * (1.2 * dt).min(1.0);
        // The two are snapped apart, or the player would tremble against the screen. An odd size puts the centre between pixels.
        let odd = Point::new((width % 2) as f32, (height % 2) as f32) * (pixel / 2.0);
        self.centre =
            self.snap(player.unwrap_or(Point::new(-5.5, 0.5))) + self.snap(self.lean) + odd;

        let camera = &mut graph[self.camera];
        camera
            .local_transform_mut()
            .set_position(to_world(self.centre, DEPTH));
        camera.set_projection(Projection::Orthographic(OrthographicProjection {
            z_near: 0.0,
            z_far: 32.0,
            vertical_size: self.half_size.y,
        }));
    }

    /// An offset that brings the next land into view, for a player who waits for it on its side of home.
    fn lean_toward_arrival(&self, lands: &Lands, player: Point) -> Option<Point> {
        let world = lands
            .world()
            .filter(|world| world.land_under(player).is_none())?;
        let sockets = (0..).zip(&world.definitions().config().sockets);
        let (index, socket) = sockets.min_by(|(_, a), (_, b)| {
            a.anchor
                .centre()
                .distance(player)
                .total_cmp(&b.anchor.centre().distance(player))
        })?;
        let next = world.schedule().upcoming(index, world.now_ms()).next()?;
        let (seaward, from_deposit) = (
            Point::from(socket.side.step()),
            player - socket.deposit.centre(),
        );
        let on_its_side = from_deposit.x * seaward.x + from_deposit.y * seaward.y > -2.0;
        let lean = Point::new(seaward.x * self.half_size.x, seaward.y * self.half_size.y) * 0.55;
        (on_its_side && next.dock_ms <= world.now_ms() + LEAN_MS).then_some(lean)
    }
}
