//! The Art page: the sheet that the open island follows, and giving a land another biome.

use crate::{
    model::{Action, ArtAction, ArtModel, BiomeOffer, Model, SheetAction, Tone},
    panel::{
        form::{Form, Widget},
        section::Section,
    },
};
use driftlands_pipeline::{ArtStatus, Follow, SheetState};
use fyrox::gui::UserInterface;

const BIOMES_IN_A_ROW: usize = 3;

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let art = &model.art;
    let is_land = model.land().is_some();
    section.show(ui, (art, is_land, &model.pictures.biomes), |form| {
        match (&art.offer, &art.status) {
            (Some(offer), _) => build_offer(form, offer),
            (_, Some(Ok(status))) => {
                let mut rows = build_sheet(form, status);
                if is_land {
                    rows.extend(build_biomes(form, model));
                }
                rows.extend(build_way_back(form, art));
                rows
            }
            (_, Some(Err(problem))) => vec![form.text(problem, Tone::Error)],
            (_, None) => {
                let text = "It has no terrain.json, so nothing says what its tiles are.";
                vec![form.text(text, Tone::Plain)]
            }
        }
    });
}

fn build_sheet(form: &mut Form, status: &ArtStatus) -> Vec<Widget> {
    let sheet = status.sheet.as_deref().unwrap_or_default();
    let follow = ArtAction::Follow(Follow::KeepingOwnCopy);
    let overwrite = ("Take the sheet", ArtAction::Follow(Follow::Overwriting));
    let stop = ("Stop following", ArtAction::Follow(Follow::Stopping));
    let (text, tone, mut actions) = match &status.state {
        SheetState::InStep => (
            format!("It follows {sheet}. Mend the art there, and every land that uses it follows."),
            Tone::Plain,
            vec![stop],
        ),
        SheetState::Behind => (
            format!("It has not followed {sheet} yet."),
            Tone::Warning,
            vec![("Follow it", follow.clone()), stop],
        ),
        SheetState::OwnCopy => (
            format!("Its copy of {sheet} has changes of its own."),
            Tone::Warning,
            vec![("Share them", ArtAction::Share), overwrite, stop],
        ),
        SheetState::BothChanged => (
            format!("{sheet} has changed, and so has this copy of it, which is kept."),
            Tone::Warning,
            vec![overwrite, stop],
        ),
        SheetState::Unreadable(problem) => (
            format!("It cannot follow its sheet. {problem}"),
            Tone::Error,
            vec![stop],
        ),
        _ => (
            "Its art is its own. As a sheet, it is mended once for all the lands that have it."
                .into(),
            Tone::Plain,
            vec![("Make it a sheet", ArtAction::Share)],
        ),
    };
    if status.is_stale && status.state != SheetState::Behind {
        actions.push(("Update tile set", follow));
    }
    let mut buttons = Vec::new();
    if status.sheet.is_some() {
        let open = Action::Sheet(SheetAction::Open(sheet.into()));
        buttons.push(form.button("Edit sheet", open));
    }
    for (label, action) in actions {
        buttons.push(form.button(label, Action::Art(action)));
    }
    vec![form.text(&text, tone), form.even_row(&buttons)]
}

fn build_biomes(form: &mut Form, model: &Model) -> Vec<Widget> {
    let mut buttons = Vec::new();
    for biome in &model.art.biomes {
        let offer = Action::Art(ArtAction::Offer(biome.clone()));
        let picture = model.pictures.biomes.get(biome);
        buttons.push(form.picture_button(picture, &format!("As {biome}"), offer));
    }
    let text = "Give it another biome. You see what has no match first.";
    vec![
        form.text(text, Tone::Faint),
        form.grid(&buttons, BIOMES_IN_A_ROW),
    ]
}

fn build_way_back(form: &mut Form, art: &ArtModel) -> Vec<Widget> {
    if !art.can_restore {
        return Vec::new();
    }
    let text = "It is kept as it was before its art was replaced. A second press returns here.";
    vec![
        form.text(text, Tone::Faint),
        form.button("Go back", Action::Art(ArtAction::Restore)),
    ]
}

fn build_offer(form: &mut Form, offer: &BiomeOffer) -> Vec<Widget> {
    let BiomeOffer {
        land,
        biome,
        change,
    } = offer;
    let text = format!("With the art of {biome}, {land} keeps its shape, objects and markers.");
    let buttons = [
        form.button("Repaint it", Action::Art(ArtAction::Repaint(biome.clone()))),
        form.button("Leave it", Action::Art(ArtAction::Decline)),
    ];
    let mut rows = vec![form.text(&text, Tone::Plain), form.even_row(&buttons)];
    if change.unmatched.is_empty() {
        rows.push(form.text("Everything has a match.", Tone::Success));
    }
    for loss in &change.unmatched {
        rows.push(form.text(&format!("No match for {loss}"), Tone::Warning));
    }
    for (old, new) in &change.matches {
        rows.push(form.text(&format!("{old} becomes {new}."), Tone::Faint));
    }
    rows
}
