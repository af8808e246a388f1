//! Turns the world into sprites.

use super::{batch::Quad, sheet::Sheet};
use crate::{
    Lands,
    game::EnemyLook,
    play::{Play, SWING_SECONDS},
    player::{Action, Facing, Look},
};
use driftlands::{
    LandView,
    rules::{DockingId, EntityId, EntityKind, Land, Point, World, defs::Socket},
};
use fyrox::core::color::Color;

/// Seconds that a land's props take to appear once it has docked.
const SPROUT_SECONDS: f32 = 0.5;
/// Seconds that a struck node shakes for, and that its loot rises for.
const STRUCK_SECONDS: (f32, f32) = (0.2, 0.7);
const POOF_SECONDS: f32 = 0.4;
/// How far below an actor's position the bottom of its sprite is.
const FOOT: Point = Point::new(0.0, -0.3);
const VIOLET: Color = Color::opaque(165, 120, 255);
const OUTFITS: u32 = 4;

/// A land's nodes as they were last drawn.
#[derive(Debug)]
struct Props {
    land: DockingId,
    since: f32,
    /// Each node's swings, and when it last lost one.
    nodes: Vec<(u16, f32)>,
}

#[derive(Debug, Default)]
pub struct Things {
    props: Vec<Props>,
    /// When each beaten enemy was first seen so.
    beaten: Vec<(EntityId, f32)>,
}

/// Sprites, each with the y that it is sorted by.
struct Canvas<'a> {
    sheet: &'a Sheet,
    quads: Vec<(f32, Quad)>,
    seconds: f32,
}

impl Canvas<'_> {
    fn put(&mut self, order: f32, kind: &str, name: &str, frame: u32, foot: Point, colour: Color) {
        self.quads.extend(
            self.sheet
                .quad(kind, name, frame, foot, colour)
                .map(|quad| (order, quad)),
        );
    }

    fn stand(&mut self, kind: &str, name: &str, frame: u32, foot: Point, colour: Color) {
        self.put(foot.y, kind, name, frame, foot, colour);
    }

    fn lay(&mut self, kind: &str, name: &str, frame: u32, foot: Point, colour: Color) {
        self.put(f32::MAX, kind, name, frame, foot, colour);
    }

    fn float(&mut self, kind: &str, name: &str, frame: u32, foot: Point, colour: Color) {
        self.put(f32::MIN, kind, name, frame, foot, colour);
    }
}

impl Things {
    /// The sprites, from back to front.
    pub fn quads(
        &mut self,
        sheet: &Sheet,
        lands: &Lands,
        player: Option<(&Play, Point)>,
        seconds: f32,
    ) -> Vec<Quad> {
        let mut canvas = Canvas {
            sheet,
            quads: Vec::new(),
            seconds,
        };
        for (index, socket) in (0..).zip(&lands.project().definitions().config().sockets) {
            gate(
                &mut canvas,
                socket,
                lands
                    .machine()
                    .is_some_and(|machine| machine.is_gate_open(index)),
            );
        }
        if let Some(world) = lands.world() {
            self.props.retain(|props| world.land(props.land).is_some());
            for (view, land) in lands
                .views()
                .filter(|view| view.presence > 0.0)
                .filter_map(|view| Some((view, world.land(view.docking)?)))
            {
                let index = self
                    .props
                    .iter()
                    .position(|props| props.land == land.id())
                    .unwrap_or_else(|| {
                        self.props.push(Props {
                            land: land.id(),
                            since: seconds,
                            nodes: land.swings().iter().map(|&left| (left, f32::MIN)).collect(),
                        });
                        self.props.len() - 1
                    });
                self.props[index].draw(&mut canvas, world, land, view);
            }
            self.others(&mut canvas, lands, world);
        }
        if let (Some((play, at)), Some(me)) = (
            player,
            lands.machine().and_then(|machine| machine.local_entity()),
        ) {
            person(
                &mut canvas,
                outfit(lands, me),
                play.player.look,
                at,
                play.since_swing / SWING_SECONDS,
            );
        }
        canvas.quads.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        canvas.quads.into_iter().map(|(_, quad)| quad).collect()
    }

    fn others(&mut self, canvas: &mut Canvas, lands: &Lands, world: &World) {
        let seconds = canvas.seconds;
        self.beaten.retain(|(id, _)| world.entity(*id).is_some());
        for (entity, pose) in world
            .entities()
            .iter()
            .filter_map(|entity| Some((entity, lands.pose_of(entity.id)?)))
        {
            let Some(spawn) = world.enemy_spawn(entity) else {
                person(
                    canvas,
                    outfit(lands, entity.id),
                    pose.look.into(),
                    pose.at,
                    (seconds / SWING_SECONDS).fract(),
                );
                continue;
            };
            if entity.dying {
                let since = self
                    .beaten
                    .iter()
                    .find(|(id, _)| *id == entity.id)
                    .map(|&(_, since)| since);
                self.beaten
                    .extend(since.is_none().then_some((entity.id, seconds)));
                let gone = (seconds - since.unwrap_or(seconds)) / POOF_SECONDS;
                if gone < 1.0 {
                    canvas.float(
                        "poof",
                        "",
                        (gone * 4.0) as u32,
                        pose.at + FOOT,
                        Color::WHITE,
                    );
                }
                continue;
            }
            let look = EnemyLook::from(pose.look);
            let colour = lands
                .views()
                .find(|view| Some(view.docking) == pose.on)
                .map_or(Color::WHITE, |view| tint(view, 1.0));
            let frame = (seconds * if look.chasing { 10.0 } else { 5.0 }) as u32 + entity.id.0;
            canvas.stand(
                "enemy",
                &spawn.kind,
                frame,
                pose.at + FOOT,
                if look.reeling {
                    Color::opaque(255, 70, 70)
                } else {
                    colour
                },
            );
            if look.reeling {
                canvas.float("spark", "", (seconds * 20.0) as u32, pose.at, Color::WHITE);
            }
        }
    }
}

/// By order of joining, so that the first four differ and every machine agrees.
fn outfit(lands: &Lands, id: EntityId) -> u32 {
    let entities = lands.world().into_iter().flat_map(World::entities);
    entities
        .filter(|entity| matches!(entity.kind, EntityKind::Player(_)) && entity.id < id)
        .count() as u32
        % OUTFITS
}

fn tint(view: LandView, opacity: f32) -> Color {
    Color::WHITE
        .lerp(VIOLET, view.closed)
        .with_new_alpha((255.0 * view.presence * opacity * (1.0 - 0.5 * view.closed)) as u8)
}

fn gate(canvas: &mut Canvas, socket: &Socket, open: bool) {
    let step = Point::from(socket.side.step());
    let joint = socket.anchor.centre() + step * 0.3;
    if step.y == 0.0 {
        canvas.lay(
            "gate",
            "across_x",
            open.into(),
            joint - Point::new(0.0, 1.5),
            Color::WHITE,
        );
    } else {
        canvas.stand("gate", "across_y", open.into(), joint + FOOT, Color::WHITE);
    }
}

impl Props {
    fn draw(&mut self, canvas: &mut Canvas, world: &World, land: &Land, view: LandView) {
        let (bands, seconds) = (&world.definitions().config().bands, canvas.seconds);
        let colour = tint(view, ((seconds - self.since) / SPROUT_SECONDS).min(1.0));
        for (variant, pick) in (0..).zip(&land.instance().scatter) {
            canvas.lay(
                "scatter",
                &bands[pick.band as usize].id,
                variant,
                (pick.cell + land.offset()).centre() + FOOT,
                colour,
            );
        }
        for ((pick, &left), (seen, struck)) in land
            .instance()
            .nodes
            .iter()
            .zip(land.swings())
            .zip(&mut self.nodes)
        {
            if std::mem::replace(seen, left) != left {
                *struck = seconds;
            }
            let (band, centre, age) = (
                &bands[pick.band as usize],
                (pick.cell + land.offset()).centre(),
                seconds - *struck,
            );
            // Frame 0 is whole, 1 and 2 are worn, and 3 is spent.
            let wear = if left == 0 {
                3
            } else {
                (2 * u32::from(band.swings.saturating_sub(left))).div_ceil(band.swings.into())
            };
            let shake = if age < STRUCK_SECONDS.0 {
                0.07 * (age * 70.0).sin()
            } else {
                0.0
            };
            canvas.stand(
                "node",
                &band.node,
                wear,
                centre + Point::new(shake, -0.5),
                colour,
            );
            if age < STRUCK_SECONDS.0 {
                canvas.float(
                    "spark",
                    "",
                    (4.0 * age / STRUCK_SECONDS.0) as u32,
                    centre + FOOT,
                    Color::WHITE,
                );
            }
            if let risen @ ..1.0 = age / STRUCK_SECONDS.1 {
                let fading = Color::WHITE.with_new_alpha((255.0 * (1.0 - risen.powi(4))) as u8);
                canvas.float(
                    "item",
                    &band.node,
                    0,
                    centre + Point::new(0.0, 0.2 + risen.sqrt()),
                    fading,
                );
            }
        }
    }
}

/// `swung` is how far through a swing they are, from 0 to 1.
fn person(canvas: &mut Canvas, outfit: u32, look: Look, at: Point, swung: f32) {
    let (action, frame) = match look.action {
        Action::Idle => ("idle", canvas.seconds * 1.6),
        Action::Walk => ("walk", canvas.seconds * 9.0),
        Action::Swing => ("swing", (swung * 3.0).min(2.0)),
    };
    let facing = match look.facing {
        Facing::Down => "down",
        Facing::Up => "up",
        Facing::Left => "left",
        Facing::Right => "right",
    };
    canvas.stand(
        &format!("player{outfit}"),
        &format!("{action}_{facing}"),
        frame as u32,
        at + FOOT,
        Color::WHITE,
    );
}
