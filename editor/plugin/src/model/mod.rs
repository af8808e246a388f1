//! What the panel shows, and what the user can ask for there. It has no widgets, and reads no file.

mod action;
mod coop;
mod import_form;
mod input;
mod notice;
mod question;
mod settings_field;
mod state;

pub use action::{Action, Fix, LandAction, PreviewField, Prompt, Tab};
pub use coop::{Coop, CoopAction, CoopStage};
pub use import_form::{MapPicture, PromptAnswers};
pub use input::{Input, split_commas};
pub use notice::{Notice, Tone, describe_error};
pub use question::{Answer, Question};
pub use settings_field::SettingsField;
pub use state::{BudgetReport, CheckState, Model, Preview};
