//! Kinds that are made from a picture or an Aseprite file, and their named clips in play.

use driftlands::{Clip, Flipbook, prelude::*, rules::defs::Role};
use driftlands_pipeline::{ArtOptions, Error, KindArt};
use driftlands_tests::{
    Fixture, Rig,
    aseprite::{Sprite, Tag, WALKER},
    run,
};
use fyrox::{graph::SceneGraph, scene::dim2::rectangle::Rectangle};

const PREFAB: &str = "data/kinds/bat.rgs";

fn sprite(tags: &[Tag]) -> Sprite<'_> {
    Sprite { side: 16, tags }
}

fn read(fixture: &Fixture, file: &str, options: &ArtOptions) -> Result<KindArt, Error> {
    KindArt::read(&fixture.path(file), options, Role::Enemy, 32)
}

/// Which frame of its file each of a clip's frames is.
fn frames(art: &KindArt, clip: &Clip) -> Vec<u8> {
    let first = clip.first_frame;
    let red = |n| art.picture[(first.x() + n * first.w() + 4, first.y() + 9)][0];
    (0..clip.frames).map(red).collect()
}

fn bat_project(tags: &[Tag]) -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.write("art/bat.aseprite", sprite(tags).file());
    run(fixture.root(), "lands kind bat art/bat.aseprite").ends_with(0);
    fixture
}

#[test]
fn a_file_and_its_exports_give_the_same_clips() {
    let fixture = Fixture::empty();
    fixture.write("bat.aseprite", sprite(&WALKER).file());
    sprite(&WALKER).export(&fixture, "art/hash", true);
    sprite(&WALKER).export(&fixture, "array", false);
    let [file, hash, array] = ["bat.aseprite", "art/hash.json", "array.json"]
        .map(|file| read(&fixture, file, &ArtOptions::default()).unwrap());

    let names = Vec::from_iter(file.clips.iter().map(|clip| clip.name.as_str()));
    assert_eq!(
        names.join(" "),
        "idle walk_down walk_left walk_east walk_up death"
    );
    let death = &file.clips[5];
    assert_eq!(frames(&file, death), [10, 11, 12]);
    assert_eq!(death.durations_ms, [110, 111, 112]);
    assert_eq!(
        [0.1, 0.115, 0.23, 9.0].map(|at| death.frame_at(at)),
        [0, 1, 2, 2]
    );
    for export in [hash, array] {
        assert_eq!(export.clips, file.clips);
        assert!(export.picture == file.picture);
    }
}

#[test]
fn tags_play_in_their_direction() {
    let fixture = Fixture::empty();
    let tags = [
        ("a", 1, 3, 1),
        ("b", 1, 3, 2),
        ("c", 1, 3, 3),
        ("f", 2, 2, 2),
    ];
    fixture.write("bat.aseprite", sprite(&tags).file());
    let art = read(&fixture, "bat.aseprite", &ArtOptions::default()).unwrap();
    let played = Vec::from_iter(art.clips.iter().map(|clip| frames(&art, clip)));
    assert_eq!(played, [&[3, 2, 1][..], &[1, 2, 3, 2], &[3, 2, 1, 2], &[2]]);
}

#[test]
fn a_picture_is_cut_into_named_frames() {
    let fixture = Fixture::empty();
    sprite(&[("", 0, 1, 0)]).export(&fixture, "lever", false);
    let mut options = ArtOptions {
        frame: Some([16, 16]),
        clips: vec!["off".into(), "on".into()],
        tile_size: None,
    };
    let art = read(&fixture, "lever.png", &options).unwrap();
    assert_eq!(
        (&*art.clips[1].name, frames(&art, &art.clips[1])),
        ("on", vec![1])
    );

    options.tile_size = Some(24);
    let error = read(&fixture, "lever.png", &options).unwrap_err();
    assert!(error.to_string().contains("by a whole number"));
    options.frame = Some([10, 16]);
    let error = read(&fixture, "lever.png", &options).unwrap_err();
    assert!(error.to_string().contains("no whole number of 10×16"));
}

#[test]
fn a_damaged_file_is_read_or_named() {
    let fixture = Fixture::empty();
    let tags = [("walk", 0, 1, 2)];
    sprite(&tags).export(&fixture, "bat", true);
    let files = [
        ("bat.aseprite", sprite(&tags).file()),
        ("bat.json", fixture.read("bat.json")),
    ];
    for (file, whole) in files {
        let error_of = |bytes: &[u8]| {
            std::fs::write(fixture.path(file), bytes).unwrap();
            let error = read(&fixture, file, &ArtOptions::default()).err();
            assert!(error.iter().all(|it| it.to_string().contains(file)));
            error
        };
        for at in 0..whole.len() {
            assert!(error_of(&whole[..at]).is_some());
            for byte in [0, 0xff] {
                let mut bytes = whole.clone();
                bytes[at] = byte;
                error_of(&bytes);
            }
        }
    }
}

#[test]
fn a_taken_id_changes_nothing() {
    let fixture = bat_project(&WALKER);
    let before = fixture.files("data");
    let ran = run(fixture.root(), "lands kind bat art/bat.aseprite").ends_with(1);
    assert!(ran.stderr.contains("There is a kind `bat` already"));
    assert!(fixture.files("data") == before);
}

#[test]
fn a_kind_follows_its_file_and_keeps_what_was_added() {
    let fixture = bat_project(&WALKER[..2]);
    assert_eq!(fixture.json("data/kinds/bat.json")["is"], "enemy");
    let prefab = || String::from_utf8(fixture.read(PREFAB)).unwrap();
    // Art for tiles of 16 is twice as large: 18 pixels with its border.
    assert!(prefab().contains("vec3f32:1.125; 1.125; 1>"));
    fixture.replace(PREFAB, "vec3f32:1.125; 1.125; 1>", "vec3f32:2.25; 2.25; 1>");
    fixture.replace(PREFAB, "\"Collider\"", "\"Hitbox\"");
    fixture.replace(
        PREFAB,
        "Color[R<u8:255>G<u8:255>",
        "Color[R<u8:255>G<u8:77>",
    );
    let is_stale = || {
        let checked = run(fixture.root(), "lands check").ends_with(0);
        checked
            .stdout
            .contains("has not followed a change of art/bat.aseprite")
    };

    let larger = Sprite {
        side: 30,
        tags: &WALKER,
    };
    fixture.write("art/bat.aseprite", larger.file());
    assert!(is_stale());
    run(fixture.root(), "lands kind --follow").ends_with(0);
    assert!(!is_stale());
    for kept in ["\"death\"", "\"Hitbox\"", "G<u8:77>", "vec3f32:4; 4; 1>"] {
        assert!(prefab().contains(kept), "{kept}");
    }
}

#[test]
fn a_damaged_file_holds_up_no_other_kind() {
    let fixture = bat_project(&WALKER[..2]);
    fixture.write("art/ant.aseprite", sprite(&WALKER).file());
    run(fixture.root(), "lands kind ant art/ant.aseprite").ends_with(0);
    fixture.write("art/ant.aseprite", "damaged");
    fixture.write("art/bat.aseprite", sprite(&WALKER).file());
    let ran = run(fixture.root(), "lands kind --follow").ends_with(1);
    assert!(ran.stderr.contains("Updated bat. `ant` was not updated."));
    assert!(String::from_utf8_lossy(&fixture.read(PREFAB)).contains("\"death\""));
}

#[test]
fn a_kind_does_not_follow_its_own_picture() {
    let fixture = bat_project(&WALKER);
    let before = fixture.files("data");
    let follow = "lands kind --follow bat data/kinds/art/bat.png";
    run(fixture.root(), follow).ends_with(1);
    assert!(fixture.files("data") == before);
}

#[test]
fn a_shipment_does_not_say_where_the_art_is() {
    let fixture = bat_project(&WALKER);
    fixture.write("game", "a program");
    run(fixture.root(), "lands ship --out out --executor game").ends_with(0);
    let mut declared = fixture.json("data/kinds/bat.json");
    assert!(declared.as_object_mut().unwrap().remove("art").is_some());
    assert_eq!(fixture.json("out/data/kinds/bat.json"), declared);
    driftlands_project::Project::open_packed(fixture.path("out"), fixture.path("out/packs"))
        .unwrap();
}

#[derive(serde::Serialize, serde::Deserialize)]
enum Step {
    Spawn,
    Walk(f32, f32),
    Look(u8),
    Play(String),
}

#[derive(Default)]
struct Puppet {
    velocity: Point,
}

fn bat(world: &World) -> Option<EntityId> {
    let mut ids = world.entities().iter().map(|entity| entity.id);
    ids.find(|&id| world.kind_of(id) == Some("bat"))
}

impl Game for Puppet {
    type Command = Step;
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, turn: &mut Turn<Self>, _: &Order, step: Step) -> Result<(), Refusal> {
        let bat = bat(turn.world());
        match step {
            Step::Spawn => _ = turn.spawn(Spawn::new("bat", None, Point::new(0.5, 0.5)))?,
            Step::Walk(x, y) => self.velocity = Point::new(x, y) * 0.01,
            Step::Look(look) => turn.set_look(bat.unwrap(), look),
            Step::Play(name) => turn.set(bat.unwrap(), Flipbook::CLIP_NAME, &name)?,
        }
        Ok(())
    }

    fn tick(&mut self, turn: &mut Turn<Self>, _: u64) {
        if let Some(id) = bat(turn.world()) {
            let at = turn.world().entity(id).unwrap().pose.at;
            turn.move_entity(id, at + self.velocity);
        }
    }

    fn save(&self) {}
    fn restore(&mut self, (): ()) {}
}

/// Checks which clip a bat with `tags` plays after each step. A mirrored one starts with `-`.
fn check_clips<const N: usize>(tags: &[Tag], steps: [(Step, &str); N]) {
    let fixture = bat_project(tags);
    run(fixture.root(), "lands kinds declare").ends_with(0);
    let mut rig = Rig::new(fixture.ship());
    rig.host(Puppet::default());
    rig.run_until(500);
    for (step, expected) in steps {
        rig.lands.command(None, &step);
        for _ in 0..25 {
            rig.step(20);
        }
        let root = rig.lands.node_of(bat(rig.machine().world()).unwrap());
        let (_, node) = rig.graph().find_by_name(root.unwrap(), "Sprite").unwrap();
        let clip = node.try_get_script::<Flipbook>().unwrap().playing();
        let is_mirrored = node.cast::<Rectangle>().unwrap().uv_rect().w() < 0.0;
        let sign = if is_mirrored { "-" } else { "" };
        assert_eq!(format!("{sign}{}", clip.unwrap().name), expected);
    }
}

#[test]
fn an_entity_plays_the_clip_of_its_way() {
    check_clips(
        &WALKER,
        [
            (Step::Spawn, "idle"),
            (Step::Walk(-1.0, 0.0), "walk_left"),
            (Step::Walk(-1.0, 1.05), "walk_left"),
            (Step::Walk(0.0, 1.0), "walk_up"),
            (Step::Look(1), "walk_up"),
            (Step::Walk(1.0, 0.0), "walk_east"),
            (Step::Walk(0.0, -1.0), "walk_down"),
            (Step::Walk(0.0, 0.0), "idle"),
            (Step::Look(3), "death"),
            (Step::Play("Walk West".into()), "walk_left"),
            (Step::Play("dance".into()), "death"),
        ],
    );
}

#[test]
fn a_side_that_was_not_drawn_is_mirrored() {
    check_clips(
        &[("attack_right", 0, 0, 0), ("walk_right", 1, 2, 0)],
        [
            (Step::Spawn, "walk_right"),
            (Step::Walk(-1.0, 0.0), "-walk_right"),
            (Step::Walk(0.0, 1.0), "-walk_right"),
            (Step::Play("attack".into()), "-attack_right"),
        ],
    );
}
