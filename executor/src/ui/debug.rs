//! What F3 shows.

use crate::Lands;
use fyrox::engine::GraphicsContext;

pub fn lines(lands: &Lands, graphics: &GraphicsContext) -> String {
    let ledger = lands.ledger();
    let mut lines = vec![format!("Slots: {}", ledger.slots)];
    for slot in lands.machine().iter().flat_map(|machine| machine.slots()) {
        let docking = slot.docking();
        lines.push(format!(
            "    socket {} cycle {}: {} {:?}",
            docking.id.socket,
            docking.id.cycle,
            docking.template,
            slot.state()
        ));
    }
    lines.push(format!(
        "Holds: {}    Loads in flight: {}",
        ledger.holds, ledger.loads_in_flight
    ));
    lines.push(format!(
        "Resident: {:.1} MB in {} resources",
        lands.resident_bytes() as f64 / f64::from(1 << 20),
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
    lines.extend(
        lands
            .world()
            .map(|world| format!("Seed: {}", world.schedule().seed())),
    );
    lines.join("\n")
}
