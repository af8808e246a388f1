//! Comparing today's output with a release's.

use serde_json::Value;

/// Requires all that `released` holds. A later release may add keys to an object.
#[track_caller]
pub fn assert_keeps(today: &Value, released: &Value, path: &str) {
    match released {
        Value::Object(fields) => {
            for (key, field) in fields {
                let path = format!("{path}.{key}");
                let Some(todays_field) = today.get(key) else {
                    panic!("{path} is gone");
                };
                assert_keeps(todays_field, field, &path);
            }
        }
        Value::Array(items) => {
            assert_eq!(today.as_array().map(Vec::len), Some(items.len()), "{path}");
            for (index, item) in items.iter().enumerate() {
                assert_keeps(&today[index], item, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(today, released, "{path}"),
    }
}

/// The docking, the template and the layout of each land that a report saw activated.
fn activations(report: &Value) -> Vec<[&Value; 5]> {
    let mut activations = Vec::new();
    for event in report["events"].as_array().unwrap() {
        if event["event"] == "LandActivated" {
            let keys = ["socket", "cycle", "epoch", "template", "layoutHash"];
            activations.push(keys.map(|key| &event[key]));
        }
    }
    activations
}

/// Requires that two runs of the sample game from one save saw the same world.
#[track_caller]
pub fn assert_same_run(today: &Value, released: &Value) {
    assert_eq!(activations(today), activations(released));
    assert_eq!(today["inventory"], released["inventory"]);
    // The other values depend on how fast the machine is.
    for key in ["role", "seed", "knownTemplates", "ledger", "leaks", "fatal"] {
        assert_keeps(&today[key], &released[key], key);
    }
    for key in released.as_object().unwrap().keys() {
        assert!(today.get(key).is_some(), "{key} is gone");
    }
}
