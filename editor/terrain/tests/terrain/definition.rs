//! Each mistake in a `terrain.json` is named.

use crate::island::VOLCANO;
use driftlands_terrain::Terrains;
use serde_json::{Value, json};

#[test]
fn a_mistake_is_refused_with_its_file_and_its_cause() {
    let cases = [
        ("/columns", json!(0), "`columns` is 0"),
        ("/layers/2", json!("Tops"), "`Tops` twice"),
        ("/layers/1", json!("Floor"), "lacks `Ground`"),
        ("/land/fill", json!([]), "at least one tile"),
        ("/land/fill/0", json!(17), "Tile 17 is in both"),
        ("/land/decals/groups", json!([]), "a group of tiles"),
        ("/coast/layer", json!("Tops"), "comes before `Ground`"),
        ("/coast/rings/0/edges", json!([]), "a list of 16 tiles"),
        (
            "/terrains/0/edges/0/6",
            json!(null),
            "mask 6 of the terrain `Moss`",
        ),
        ("/terrains/0/grows/fromCoast", json!(200), "`fromCoast`"),
        ("/terrains/1/name", json!("Moss"), "Two terrains"),
        ("/terrains/2/width", json!(0), "`width`"),
        ("/terrains/2/layer", json!("Surf"), "another layer"),
        ("/stamps/0/parts", json!([]), "at least one part"),
        ("/stamps/0/parts/0/solid", json!([5]), "Tile 5 is `solid`"),
        ("/jetties/0/rows", json!([]), "the west jetty"),
    ];
    for (pointer, value, cause) in cases {
        let mut file: Value = serde_json::from_str(VOLCANO).unwrap();
        *file.pointer_mut(pointer).unwrap() = value;
        let definition = serde_json::from_value(file).unwrap();
        let finding = Terrains::new("art/terrain.json", definition).unwrap_err();
        assert_eq!(finding.file.as_deref(), Some("art/terrain.json"));
        assert!(finding.message.contains(cause), "{}", finding.message);
    }
}
