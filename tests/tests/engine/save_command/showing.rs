//! What `lands save show` prints, and that `edit` reads all of it back.

use super::*;

const ODD: Key<Odd> = Key::new("odd");

/// All that plain JSON would lose.
#[derive(Debug, Serialize, Deserialize)]
struct Odd {
    by_number: BTreeMap<i32, f32>,
    like_a_form: BTreeMap<String, u8>,
    bytes: std::ffi::CString,
    floats: Vec<f64>,
    integers: (u128, i128, i128, u64, i64),
    text: String,
}

fn odd() -> Odd {
    let widened = f64::from(0.1_f32);
    Odd {
        by_number: BTreeMap::from([(-2, 2.0)]),
        like_a_form: BTreeMap::from([("$bytes".into(), 1)]),
        bytes: c"\xff\x01".into(),
        floats: vec![f64::NAN, f64::NEG_INFINITY, -0.0, widened, 0.1, 1e300],
        integers: (u128::MAX, i128::MIN, -(1 << 64), u64::MAX, i64::MIN),
        text: "\u{1b}[2J\u{9b}\u{202e}\n é".into(),
    }
}

#[test]
fn show_gives_the_world_as_json() {
    let folder = village();
    let shown = show(&folder);
    assert_eq!(shown["seed"], u64::MAX.to_string());
    assert_eq!(shown["timeMs"], 6_900);
    assert_eq!(shown["players"], json!([id(BOB), id(ANN)]));
    assert_eq!(shown["banned"], json!([id(CAL)]));
    assert_eq!(shown["game"], 3);
    assert_eq!(shown["usage"]["values"], 4);
    assert_eq!(shown["lands"][0]["owner"], "docking:0.0.0");
    assert_eq!(shown["entities"][0]["kind"], "campfire");
    let bag: Value = serde_json::from_str(&serde_json::to_string(&bag()).unwrap()).unwrap();
    let values = json!([
        {"owner": "world", "key": "note", "viewer": id(BOB), "value": 6},
        {"owner": owner(ANN), "key": "bag", "value": bag},
        {"owner": owner(ANN), "key": "speed", "value": 2.5},
        {"owner": owner(BOB), "key": "note", "value": 5},
    ]);
    assert_eq!(shown["values"], values);
    assert_eq!(folder.files("").len(), 1);
}

#[test]
fn a_players_text_stays_text() {
    let folder = saved(&play(None, |turn| {
        turn.set(Owner::World, Key::new("a\u{1b}[2Jb"), &odd())
    }));
    let mut printed = run(folder.root(), "lands save show world.save").stdout;
    printed += &run(folder.root(), "lands save show world.save --json").stdout;
    printed += &edit(&folder, "--remove world a[2Jb").ends_with(1).stderr;
    assert_eq!(printed.matches(r"a\u001b[2Jb").count(), 3, "{printed}");
    assert!(!printed.contains(['\u{1b}', '\u{9b}', '\u{202e}']));
}

#[test]
fn what_is_shown_can_be_set_again() {
    let folder = saved(&play(None, |turn| {
        turn.set(Owner::World, ODD, &odd())?;
        turn.set_private(ANN, BAG, ANN, &bag())
    }));
    assert!(give_all_back(&folder).stdout.contains("changes nothing"));
}

#[test]
fn what_is_shown_can_be_given_to_another_world() {
    let odd = || Odd {
        floats: vec![f64::NAN, -0.0, 0.1, 1.0 / 3.0, 1234567.125],
        ..odd()
    };
    let first = saved(&play(None, move |turn| turn.set(ANN, ODD, &odd())));
    let text = run(first.root(), "lands save show world.save").stdout;
    let second = village();
    second.write("odd.json", text.split_once("odd = ").unwrap().1);
    edit(&second, "--set world odd @odd.json").ends_with(0);
    let read = world(&resume(&second)).value(Owner::World, ODD);
    assert_eq!(format!("{read:?}"), format!("{:?}", Some(odd())));
}
