//! The banner at the bottom of the HUD, which shows the one thing that the player most needs to know.

use super::CLOSE_WARNING_MS;
use crate::{
    player::{Homecoming, LocalPlayer, Preview, Purpose},
    rules::{inventory, pieces::Piece},
    ui::{
        format::{countdown, display_name},
        palette,
        widgets::{self, TextPanel, Widget},
    },
};
use driftlands::rules::{Land, Machine, Point, World};
use fyrox::{
    core::color::Color,
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
        widget::WidgetMessage,
    },
};

/// How long the banner tells of something that has just happened.
const ANNOUNCEMENT_MS: u64 = 4_000;
/// A player near a target who has not swung for this long is told how to.
const SWING_HINT_SECONDS: f32 = 8.0;

/// One line of large text. It is hidden while there is nothing to say.
#[derive(Debug)]
pub struct Banner {
    panel: TextPanel,
}

impl Banner {
    /// Builds the banner, hidden.
    pub fn new(ctx: &mut BuildContext) -> Self {
        let text = widgets::heading(ctx, TextPanel::padding(), "", 21.0, palette::TEXT);
        let placement =
            widgets::anchored(HorizontalAlignment::Center, VerticalAlignment::Bottom, 0.0);
        Self {
            panel: TextPanel::new(ctx, placement.with_visibility(false), text, palette::PANEL),
        }
    }

    /// The widget to add to the HUD.
    pub fn root(&self) -> Widget {
        self.panel.root
    }

    /// Keeps it clear of the panels that take up `height` at the foot of the window.
    pub fn keep_above(&self, ui: &UserInterface, height: f32) {
        let margin = Thickness::bottom(height.max(60.0) + 8.0);
        if ui[self.panel.root].margin() != margin {
            ui.send(self.panel.root, WidgetMessage::Margin(margin));
        }
    }

    /// Shows the most urgent message for `player`, who is at `position`. Call it on each frame.
    pub fn update(
        &mut self,
        ui: &UserInterface,
        machine: &Machine,
        player: &LocalPlayer,
        position: Point,
    ) {
        let message = most_urgent_message(machine, player, position);
        widgets::set_visible(ui, self.panel.root, message.is_some());
        if let Some(message) = message {
            self.panel.label.set(ui, &message.text, message.colour);
        }
    }
}

struct Message {
    text: String,
    colour: Color,
}

impl Message {
    fn new(text: impl Into<String>, colour: Color) -> Self {
        Self {
            text: text.into(),
            colour,
        }
    }
}

fn most_urgent_message(
    machine: &Machine,
    player: &LocalPlayer,
    position: Point,
) -> Option<Message> {
    if machine.local_entity().is_none() {
        return Some(Message::new("Connecting...", palette::TEXT));
    }
    if machine.world().is_paused() {
        return Some(Message::new("Paused", palette::TEXT));
    }
    if let Some((homecoming, seconds)) = player.homecoming
        && seconds * 1000.0 < ANNOUNCEMENT_MS as f32
    {
        let text = match homecoming {
            Homecoming::Tide => "The tide has set you down at home.",
            Homecoming::KnockedOut => "You were knocked out, and wake at home.",
        };
        return Some(Message::new(text, palette::VIOLET));
    }
    let world = machine.world();
    if let Some(hint) = hint(world, player) {
        return Some(Message::new(hint, palette::TEXT));
    }
    match world.land_under(position) {
        Some(land) => message_on_land(world, land),
        None => message_at_home(machine),
    }
}

/// What Space would do, if the player may not know.
fn hint(world: &World, player: &LocalPlayer) -> Option<String> {
    if let Some(preview) = &player.builder.preview {
        return Some(building_hint(preview));
    }
    Some(match player.target.as_ref()?.purpose {
        Purpose::Fight | Purpose::Harvest if player.seconds_since_swing > SWING_HINT_SECONDS => {
            "Hold Space to swing.".into()
        }
        Purpose::Fight | Purpose::Harvest => return None,
        Purpose::OpenChest => "Press Space to open the chest.".into(),
        Purpose::PullLever => "Press Space to pull the lever.".into(),
        Purpose::Unlock { has_key: true } => "Press Space to unlock the vault.".into(),
        Purpose::Unlock { has_key: false } => "It is locked. Some chests hold keys.".into(),
        Purpose::Build(building) => {
            match inventory::shortfall(&inventory::of(world, player.id), building.cost) {
                Some(lacking) => format!("You lack {lacking} to {}.", building.task),
                None => format!("Press Space to {}. {}", building.task, building.reward),
            }
        }
    })
}

fn building_hint(preview: &Preview) -> String {
    let name = display_name(preview.piece.kind());
    let (item, amount) = preview.piece.cost();
    let action = match (&preview.refusal, preview.standing) {
        (None, None) => format!("Space places it for {amount} {item}"),
        (None, Some(piece)) => format!("Space places it, X takes up the {}", piece.kind()),
        (Some(_), Some(piece)) => format!("X takes up the {}", piece.kind()),
        (Some(refusal), None) => refusal.to_string(),
    };
    let next = match preview.piece {
        Piece::Fence => "B for planks",
        Piece::Plank => "B to stop",
    };
    format!("{name}: {action}. {next}.")
}

fn message_on_land(world: &World, land: &Land) -> Option<Message> {
    let docking = land.docking();
    let left_ms = docking.close_ms.saturating_sub(world.now_ms());
    if (1..=CLOSE_WARNING_MS).contains(&left_ms) {
        let name = display_name(&docking.template);
        let time = countdown(left_ms);
        let text = format!("{name} closes in {time}. The tide will carry you home.");
        return Some(Message::new(text, palette::AMBER));
    }

    None
}

fn message_at_home(machine: &Machine) -> Option<Message> {
    let world = machine.world();
    for land in world.lands() {
        let socket = land.id().socket;
        let has_just_docked = world.now_ms() < land.docking().dock_ms + ANNOUNCEMENT_MS;
        if has_just_docked && machine.is_gate_open(socket) {
            let sockets = &world.definitions().config().sockets;
            let side = sockets.get(usize::from(socket))?.side;
            let name = display_name(&land.docking().template);
            let text = format!("{name} has docked at the {side} pier.");
            return Some(Message::new(text, palette::GREEN));
        }
    }
    None
}
