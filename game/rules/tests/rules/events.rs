//! The JSON that scripts read.

use crate::util::*;
use serde_json::{json, to_value};

#[test]
fn events_serialise_as_report_entries() {
    let mut play = solo_with(only("crag", 1));
    play.run_until(EVICT_MS);
    for event in play.engine(HOST).events() {
        assert_eq!(to_value(event).unwrap()["event"], event.kind.name());
    }
    let expected = json!({
        "timeMs": DOCK_MS, "event": "LandActivated", "socket": 0, "cycle": 0, "epoch": 0, "template": "crag",
        "layoutHash": format!("{:016x}", activation(&play, HOST, FIRST).0), "lateMs": 0,
    });
    assert_eq!(
        to_value(event(&play, HOST, FIRST, "LandActivated")).unwrap(),
        expected
    );
}
