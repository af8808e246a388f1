//! What the panel shows, and what the user can ask for there. It has no widgets, and reads no file.

mod action;
mod art;
mod coop;
mod import_form;
mod input;
mod new_kind;
mod notice;
mod question;
mod settings_field;
mod sheet;
mod state;

pub use action::{Action, Drawer, Fix, LandAction, PreviewField, Prompt, Tab};
pub use art::{ArtAction, ArtModel, BiomeOffer};
pub use coop::{Coop, CoopAction, CoopStage};
pub use import_form::{MapAction, MapPicture, MapPreview, PromptAnswers};
pub use input::{Input, split_commas};
pub use new_kind::{KindPreview, NewKindAction, NewKindForm};
pub use notice::{Notice, Tone, describe_error};
pub use question::{Answer, Question};
pub use settings_field::SettingsField;
pub use sheet::{SheetAction, SheetView};
pub use state::{BudgetReport, CheckState, Model, Preview};
