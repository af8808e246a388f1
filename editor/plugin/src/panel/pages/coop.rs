//! The Co-op page: the choices of `lands play`, and its Stop.

use crate::{
    model::{Action, CoopAction, CoopStage, Model, Tone},
    panel::{
        form::{Form, Widget},
        section::Section,
    },
};
use driftlands_pipeline::PlayOptions;
use fyrox::gui::UserInterface;

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    // The choices are no part of the key while they can be edited, so a field keeps the focus.
    let is_idle = model.coop.stage == CoopStage::Idle;
    let choices = (!is_idle).then(|| describe_choices(&model.coop.options));
    let key = ("co-op", model.coop.stage, model.land(), &choices);
    section.show(ui, key, |form| {
        let status = match model.coop.stage {
            CoopStage::Idle => return build_choices(form, model),
            CoopStage::Building => "Building the game. Cargo's output is in the editor's log.",
            CoopStage::Playing => "Playing. What each game prints is in the editor's log.",
        };
        vec![
            form.button("Stop playing", Action::Coop(CoopAction::Stop)),
            form.text(status, Tone::Plain),
            form.text(choices.as_deref().unwrap_or_default(), Tone::Plain),
        ]
    });
}

fn describe_choices(options: &PlayOptions) -> String {
    format!(
        "Players: {}. Lag: {} ms. Loss: {}%.",
        options.players, options.lag_ms, options.loss_percent
    )
}

fn build_choices(form: &mut Form, model: &Model) -> Vec<Widget> {
    let options = &model.coop.options;
    let mut widgets = vec![form.button("Play together", Action::Coop(CoopAction::Play))];
    for (label, value, most, action) in [
        (
            "Players",
            options.players,
            PlayOptions::MAX_PLAYERS,
            CoopAction::SetPlayers,
        ),
        (
            "Lag, in ms",
            options.lag_ms,
            PlayOptions::MAX_LAG_MS,
            CoopAction::SetLag,
        ),
        (
            "Loss, in %",
            options.loss_percent,
            PlayOptions::MAX_LOSS_PERCENT,
            CoopAction::SetLoss,
        ),
    ] {
        let field = form.number_field(value, most, Action::Coop(action));
        widgets.push(form.labelled_row(label, &[field]));
    }
    if let Some(id) = model.land() {
        let label = form.label(&format!("Dock only {id}, at once"), Tone::Plain);
        let action = Action::Coop(CoopAction::SetLandAlone);
        widgets.push(form.check_box(model.coop.is_land_alone, label, action));
    }
    let text = "Each player gets a window, on a world that is not saved. Player 1 hosts, and the others have the lag and the loss.";
    widgets.push(form.text(text, Tone::Faint));
    widgets
}
