//! What becomes of a map in its land's files: its own properties, its text, and its place in the pool.

use super::*;
use driftlands::rules::defs::Property;
use serde_json::json;

#[test]
fn an_update_replaces_the_maps_properties_and_keeps_the_designers() {
    let first =
        r#"<property name="music" value="calm"/><property name="boss" type="object" value="1"/>"#;
    let second =
        r#"<property name="music" value="wild"/><property name="level" type="int" value="9"/>"#;
    let crab =
        r#"<objectgroup name="Things"><object id="1" type="crab" x="32" y="32"/></objectgroup>"#;
    let fixture = plain(&format!(
        "<properties>{first}</properties>{}{crab}",
        grass()
    ));
    let properties = || fixture.json("data/lands/isle/template.json")["properties"].clone();
    import(&fixture, &[]).unwrap();
    assert_eq!(
        properties(),
        json!({"music": "calm", "boss": {"object": "crab"}})
    );

    fixture.edit_template("isle", |template| {
        let properties = &mut template.properties;
        properties.insert("level".into(), Property::Boolean(true));
    });
    fixture.replace(MAP, first, second);
    let printed = import(&fixture, &[]).unwrap();
    assert_eq!(properties(), json!({"music": "wild", "level": true}));
    assert!(printed.contains("Kept your own `level`"), "{printed}");
}

#[test]
fn text_stays_as_it_was_typed() {
    let layer = layer(r#"name="Trees\""#, &format!("{:.<48}", "...0"));
    let sign = r#"<objectgroup name="Things"><object id="1" type="sign" x="32" y="32"><properties>
        <property name="face\new" value="portraits\npc.png"/><property name="end\" value="C:\"/>
        <property name="say" value="&quot;Hi\&quot;&gt;&#13;&#10;"/></properties></object></objectgroup>"#;
    let fixture = plain(&(grass() + &layer + sign));
    for _ in ["the import", "an update"] {
        import(&fixture, &[]).unwrap();
        assert_eq!(
            fixture.json("data/lands/isle/cells.json")["objects"][0]["properties"],
            json!({r"face\new": r"portraits\npc.png", r"end\": r"C:\", "say": "\"Hi\\\">\r\n"})
        );
    }
    with_layers(&fixture, |layers, _| {
        assert!(layers.iter().any(|layer| layer.name == r"Trees\"));
    });
}

#[test]
fn a_land_with_no_room_is_told_what_it_would_cover() {
    let docks = layer(
        r#"name="Docks""#,
        "........ ........ ..0..... ..0..... ..0..... ........",
    );
    let walls = layer(r#"name="Walls""#, &"00......".repeat(6));
    let printed = import(&plain(&(grass() + &walls + &docks)), &[]).unwrap();
    assert!(
        printed.contains("At the east pier, 6 of its cells, between"),
        "{printed}"
    );
    assert!(printed.contains("would cover home"), "{printed}");
}
