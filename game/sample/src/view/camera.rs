//! A camera that follows the player, and keeps every pixel of art on whole pixels of the screen.

use super::PIXELS_PER_CELL;
use crate::Lands;
use driftlands::{
    helpers,
    rules::{Point, World, defs::Socket},
    to_world,
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    dpi::PhysicalSize,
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
/// The default zoom goes up by one for each this many pixels of window height.
const WINDOW_HEIGHT_PER_ZOOM: u32 = 450;
const MAX_EXTRA_ZOOM: i32 = 3;
/// What the camera looks at when there is no player, behind the menu.
const MENU_FOCUS: Point = Point::new(-5.5, 0.5);
/// How long before a land docks the camera pans toward its pier, in world time.
const LOOK_AHEAD_MS: u64 = 14_000;

/// An orthographic camera whose zoom is always a whole number.
#[derive(Debug)]
pub struct PixelCamera {
    node: Handle<Camera>,
    window_size: PhysicalSize<u32>,
    /// The steps of zoom that the player has added.
    extra_zoom: i32,
    screen_pixels_per_cell: f32,
    /// How far the camera has panned from the player toward an arriving land.
    look_ahead: Point,
    centre: Point,
}

impl PixelCamera {
    /// Adds the camera to the scene.
    pub fn new(graph: &mut Graph) -> Self {
        let node = CameraBuilder::new(BaseBuilder::new().with_name("Camera")).build(graph);
        helpers::use_true_colours(&mut graph[node]);
        Self {
            node,
            window_size: PhysicalSize::default(),
            extra_zoom: 0,
            screen_pixels_per_cell: PIXELS_PER_CELL,
            look_ahead: Point::default(),
            centre: Point::default(),
        }
    }

    /// The nearest point that is on the grid of screen pixels.
    pub fn snap_to_pixel(&self, point: Point) -> Point {
        let pixels = point * self.screen_pixels_per_cell;
        Point::new(pixels.x.round(), pixels.y.round()) * self.screen_pixels_per_cell.recip()
    }

    /// Where `point` is in the window, in pixels from the top left.
    pub fn to_screen(&self, point: Point) -> Vector2<f32> {
        let right = point.x - self.south_west().x;
        let down = self.north_east().y - point.y;
        Vector2::new(right, down) * self.screen_pixels_per_cell
    }

    /// The bottom left corner of what is in view.
    pub fn south_west(&self) -> Point {
        self.centre - self.half_size()
    }

    /// The top right corner of what is in view.
    pub fn north_east(&self) -> Point {
        self.centre + self.half_size()
    }

    /// Sets the zoom from the window's size and the + and − keys. Call it on each frame.
    pub fn zoom(&mut self, window_size: PhysicalSize<u32>, keys: &InputState) {
        self.window_size = window_size;
        if keys.is_key_pressed(KeyCode::Equal) {
            self.extra_zoom += 1;
        }
        if keys.is_key_pressed(KeyCode::Minus) {
            self.extra_zoom -= 1;
        }
        let default_zoom = (window_size.height / WINDOW_HEIGHT_PER_ZOOM).max(1) as i32;
        self.extra_zoom = self.extra_zoom.clamp(1 - default_zoom, MAX_EXTRA_ZOOM);
        self.screen_pixels_per_cell = PIXELS_PER_CELL * (default_zoom + self.extra_zoom) as f32;
    }

    /// Moves the camera to the player's position. Call it on each frame, after [`Self::zoom`].
    pub fn follow(
        &mut self,
        graph: &mut Graph,
        lands: &Lands,
        player: Option<Point>,
        may_pan: bool,
        dt: f32,
    ) {
        let mut wanted_look_ahead = Point::default();
        if may_pan
            && let Some(player) = player
            && let Some(world) = lands.world()
            && let Some(seaward) = direction_of_arrival(world, player)
        {
            // It pans less up and down, where a small window's panels would cover the player.
            let half_size = self.half_size();
            let farthest = Point::new(half_size.x * 0.55, half_size.y * 0.25);
            wanted_look_ahead = Point::new(seaward.x * farthest.x, seaward.y * farthest.y);
        }
        let rate = if may_pan { 1.2 } else { 10.0 };
        let easing = (rate * dt).min(1.0);
        self.look_ahead = self.look_ahead + (wanted_look_ahead - self.look_ahead) * easing;

        // The two are snapped separately, or the player would jitter against the screen.
        let focus = self.snap_to_pixel(player.unwrap_or(MENU_FOCUS));
        let look_ahead = self.snap_to_pixel(self.look_ahead);
        // A window of an odd size has its centre in the middle of a pixel.
        let PhysicalSize { width, height } = self.window_size;
        let odd_size = Point::new((width % 2) as f32, (height % 2) as f32);
        self.centre = focus + look_ahead + odd_size * self.half_pixel();

        let camera = &mut graph[self.node];
        camera
            .local_transform_mut()
            .set_position(to_world(self.centre, DEPTH));
        camera.set_projection(Projection::Orthographic(OrthographicProjection {
            z_near: 0.0,
            z_far: 32.0,
            vertical_size: self.half_size().y,
        }));
    }

    /// Half of a screen pixel, in cells.
    fn half_pixel(&self) -> f32 {
        self.screen_pixels_per_cell.recip() / 2.0
    }

    /// Half of the view's width and height, in cells.
    fn half_size(&self) -> Point {
        let PhysicalSize { width, height } = self.window_size;
        Point::new(width as f32, height.max(1) as f32) * self.half_pixel()
    }
}

/// The direction of the land that is about to dock, if `player` waits on its side of home.
fn direction_of_arrival(world: &World, player: Point) -> Option<Point> {
    if world.land_under(player).is_some() {
        return None;
    }
    let distance = |socket: &Socket| socket.anchor.centre().distance(player);
    let (index, socket) = (0..)
        .zip(&world.definitions().config().sockets)
        .min_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)))?;

    let next = world.schedule().upcoming(index, world.now_ms()).next()?;
    let docks_soon = next.dock_ms <= world.now_ms() + LOOK_AHEAD_MS;

    let seaward = Point::from(socket.side.step());
    let from_deposit = player - socket.deposit.centre();
    let cells_seaward = from_deposit.x * seaward.x + from_deposit.y * seaward.y;
    if docks_soon && cells_seaward > -2.0 {
        Some(seaward)
    } else {
        None
    }
}
