//! The panel's frame, on a small screen.

use crate::user::{User, in_editor, listed, near_centre};
use driftlands_tests::Fixture;
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    gui::{UiNode, button::Button, image::Image, text::Text},
};
use fyroxed_base::Editor;

/// Whether the button `label` has a picture, or `None` if a click could not reach it now.
fn has_picture(editor: &Editor, label: &str) -> Option<bool> {
    let ui = editor.engine.user_interfaces.first();
    let (panel, _) = ui.find_by_name_from_root("DriftlandsLands")?;
    let (text, node) = ui.traverse_iter(panel).find(|(_, node)| {
        node.is_globally_visible() && node.cast::<Text>().is_some_and(|text| text.text() == label)
    })?;
    let (button, _) = ui.find_up(text, &mut |node| node.cast::<Button>().is_some())?;
    let is_picture = |node: &UiNode| node.cast::<Image>().is_some();
    (node.clip_bounds().contains(near_centre(node)))
        .then(|| ui.traverse_iter(button).any(|(_, node)| is_picture(node)))
}

fn sees_pictures(user: &mut User, labels: &'static [&str]) {
    user.until(&format!("pictures for {labels:?}"), move |editor| {
        labels
            .iter()
            .all(|label| has_picture(editor, label) == Some(true))
    });
}

#[test]
fn lands_biomes_and_every_tool_fit_a_small_screen() {
    in_editor(Fixture::sample, |user| {
        user.window_size = Some(Vector2::new(1366.0, 768.0));
        sees_pictures(user, &["home", "coral", "tundra"]);
        user.until("the first check", |editor| {
            listed(editor).iter().filter(|text| *text == "ok").count() == 10
        });
        user.clicks("haven")
            .has_open("haven")
            .clicks_exactly("Paint");
        sees_pictures(user, &["Land", "Vault", "chest", "workbench"]);
        user.then(|editor| assert!(has_picture(editor, "Propose markers").is_some()));

        user.clicks("New land");
        sees_pictures(user, &["Like home", "Like tundra"]);
        user.then(|editor| assert!(has_picture(editor, "Make it").is_some()));
        // A tab leaves the prompt, and a choice shuts its drawer.
        user.clicks_exactly("Paint")
            .clicks("tundra")
            .has_open("tundra");
        sees_pictures(user, &["Land"]);
    });
}
