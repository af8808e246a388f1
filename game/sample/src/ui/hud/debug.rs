//! The panel that F3 opens: slots, memory, draw calls, connections and the seed.

use crate::{
    Lands,
    network_status::{link_text, name_of},
    ui::{
        palette,
        widgets::{self, TextPanel, Widget},
    },
};
use fyrox::{
    engine::GraphicsContext,
    gui::{BuildContext, HorizontalAlignment, UserInterface, VerticalAlignment},
};

const MOST_LINKS: usize = 8;
const BYTES_PER_MB: f64 = 1024.0 * 1024.0;

/// Live figures about the session, at the right edge.
#[derive(Debug)]
pub struct DebugPanel {
    panel: TextPanel,
}

impl DebugPanel {
    /// Builds the panel, hidden.
    pub fn new(ctx: &mut BuildContext) -> Self {
        let text = widgets::text(ctx, TextPanel::padding(), "", 14.0, palette::TEXT);
        let placement =
            widgets::anchored(HorizontalAlignment::Right, VerticalAlignment::Center, 14.0);
        Self {
            panel: TextPanel::new(ctx, placement.with_visibility(false), text),
        }
    }

    /// The widget to add to the HUD.
    pub fn root(&self) -> Widget {
        self.panel.root
    }

    /// Refreshes the figures. Call it on each frame while the panel is open.
    pub fn update(&mut self, ui: &UserInterface, lands: &Lands, graphics: &GraphicsContext) {
        let text = lines(lands, graphics).join("\n");
        self.panel.label.set(ui, &text, palette::TEXT);
    }
}

fn lines(lands: &Lands, graphics: &GraphicsContext) -> Vec<String> {
    let ledger = lands.ledger();
    let mut lines = vec![format!("Slots: {}", ledger.slots)];
    if let Some(machine) = lands.machine() {
        for slot in machine.slots() {
            let docking = slot.docking();
            lines.push(format!(
                "    socket {} cycle {}: {} {:?}",
                docking.id.socket,
                docking.id.cycle,
                docking.template,
                slot.state()
            ));
        }
    }
    lines.push(format!(
        "Holds: {}    Loads in flight: {}",
        ledger.holds, ledger.loads_in_flight
    ));
    lines.push(format!(
        "Resident: {:.1} MB in {} resources",
        lands.resident_bytes() as f64 / BYTES_PER_MB,
        ledger.resident_resources
    ));
    lines.push(format!(
        "Colliders: {}    Enemies: {}",
        ledger.land_colliders, ledger.enemies
    ));
    if let GraphicsContext::Initialized(graphics) = graphics {
        let statistics = graphics.renderer.get_statistics();
        lines.push(format!(
            "Draw calls: {}    Frames a second: {}",
            statistics.geometry.draw_calls, statistics.frames_per_second
        ));
    }
    if let Some(link) = lands.link_to_host() {
        lines.push(format!("Host: {}", link_text(&link)));
    }
    for status in lands.players().take(MOST_LINKS) {
        if let Some(link) = lands.link_to(&status) {
            let name = name_of(lands, status.player);
            lines.push(format!("{name}: {}", link_text(&link)));
        }
    }
    if let Some(world) = lands.world() {
        lines.push(format!("Seed: {}", world.schedule().seed()));
    }
    lines
}
