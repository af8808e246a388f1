//! The editor sleeps when it has no focus, and no other thread can wake it. So this turns its
//! `keep_editor_active` setting on while the user waits for something, and then restores it.

use fyroxed_base::Editor;

#[derive(Default)]
pub struct KeepAwake {
    /// The user's own value of the setting, while it is overridden.
    saved: Option<bool>,
}

impl KeepAwake {
    pub fn set(&mut self, is_user_waiting: bool, editor: &mut Editor) {
        if !is_user_waiting {
            if let Some(saved) = self.saved.take() {
                editor.settings.general.keep_editor_active = saved;
            }
        } else if self.saved.is_none() {
            self.saved = Some(editor.settings.general.keep_editor_active);
            editor.settings.general.keep_editor_active = true;
        }
    }
}
