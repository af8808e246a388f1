//! `exact_text`, by which the editor saves: Fyrox reads each string back as it was typed.

use driftlands_pipeline::{exact_text, stable_scene};
use fyrox::core::visitor::prelude::*;

#[derive(Debug, Default, PartialEq, Visit)]
struct Sign {
    title: String,
    width: u32,
    lines: Vec<String>,
}

fn visitor_of(sign: &mut Sign) -> Visitor {
    let mut visitor = Visitor::new();
    sign.visit("Sign", &mut visitor).unwrap();
    visitor
}

#[test]
fn each_string_is_read_back_as_it_was() {
    for typed in [r"portraits\npc.png", r"end\", "a\r\nb\r", r#"\"> é\\"#] {
        let mut sign = Sign {
            title: typed.to_owned(),
            width: 3,
            lines: vec!["[\">".to_owned(), typed.to_owned(), typed.to_owned()],
        };
        let text = exact_text(&visitor_of(&mut sign));
        let saved = stable_scene(None, text.as_bytes()).unwrap();

        let mut visitor = Visitor::load_from_memory(&saved).unwrap();
        assert_eq!(visitor.save_ascii_to_string(), text);
        let mut read = Sign::default();
        read.visit("Sign", &mut visitor).unwrap();
        assert_eq!(read, sign);
    }
}

#[test]
fn other_strings_are_written_as_fyrox_writes_them() {
    let visitor = visitor_of(&mut Sign {
        title: "\"a\"\nb\\c\\\"".to_owned(),
        ..Sign::default()
    });
    assert_eq!(exact_text(&visitor), visitor.save_ascii_to_string());
}
