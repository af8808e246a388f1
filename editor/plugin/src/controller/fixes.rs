//! Carries out the fixes that the Findings tab offers.

use super::edits::{Edit, Edits};
use crate::{
    model::Fix,
    scene::{self, UnshareLayersCommand, object_remedies, repairs},
};
use fyroxed_base::Editor;

pub fn apply(fix: Fix, edits: &mut Edits, editor: &Editor) {
    match fix {
        Fix::UnshareLayers => {
            if let Some(snapshot) = scene::current_snapshot(editor) {
                let command = UnshareLayersCommand::new(snapshot.shared_layers());
                editor.message_sender.do_command(command);
            }
        }
        Fix::SetLandTag => repairs::set_land_tag(editor),
        Fix::ResetLayer(name) => repairs::reset_layer(editor, &name),
        Fix::RenameLayer { from, to } => repairs::rename_layer(editor, &from, to),
        Fix::AddMarkerLayer(name) => repairs::add_marker_layer(editor, &name),
        Fix::FilterNearest(picture) => edits.push(Edit::NearestFilter { picture }),
        Fix::Remedy(remedy) => match object_remedies::object_of(&remedy) {
            Some(_) => object_remedies::apply(editor, &remedy),
            None => edits.push(Edit::Remedy(remedy)),
        },
    }
}
