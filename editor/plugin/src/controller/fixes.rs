//! Carries out the fixes that the Findings tab offers.

use super::{PanelController, writes::Write};
use crate::{
    panel::Fix,
    scene::{self, UnshareLayersCommand, repairs},
};
use fyroxed_base::Editor;

impl PanelController {
    pub(super) fn apply_fix(&mut self, fix: Fix, editor: &Editor) {
        match fix {
            Fix::UnshareLayers => {
                if let Some(draft) = scene::current_draft(editor) {
                    let command = UnshareLayersCommand::new(draft.shared_layers());
                    editor.message_sender.do_command(command);
                }
            }
            Fix::SetLandTag => repairs::set_land_tag(editor),
            Fix::ResetLayer(name) => repairs::reset_layer(editor, &name),
            Fix::RenameLayer { from, to } => repairs::rename_layer(editor, &from, to),
            Fix::AddMarkerLayer(name) => repairs::add_marker_layer(editor, &name),
            Fix::FilterNearest(picture) => self.write(Write::NearestFilter { picture }),
        }
    }
}
