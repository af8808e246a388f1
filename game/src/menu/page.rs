//! A page of the menu as plain data: what it says, and what its buttons ask for.

use super::RowId;
use driftlands_rules::PlayerId;
use driftlands_server::{DeletedWorld, Mode, Moderation, WorldName};

/// What a button asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    ShowMain,
    ShowNewWorld,
    ShowWorld(WorldName),
    ShowDeleted,
    ShowJoin,
    Start(Mode),
    /// Makes the world that the page's field names, and starts it.
    Create {
        hosts: bool,
    },
    Delete(WorldName),
    Restore(DeletedWorld),
    /// Ends every invitation to a world.
    NewCode(WorldName),
    /// Joins the host that the page's fields name.
    Join,
    PasteInvitation,
    CopyInvitation,
    ShowPause,
    ShowPlayers,
    Resume,
    Moderate(Moderation, PlayerId),
    AdmitNewPlayers(bool),
    /// A button of one of the game's own rows.
    Press(RowId, usize),
    Leave,
    Quit,
}

/// From top to bottom: a title, a message, fields, rows that scroll, and buttons.
#[derive(Debug, Default)]
pub struct Page {
    pub layout: Layout,
    pub title: String,
    pub message: Line,
    pub fields: Vec<Field>,
    pub rows: Vec<Row>,
    /// Each list is a line of buttons.
    pub buttons: Vec<Vec<Button>>,
    pub on_enter: Option<Action>,
    pub on_escape: Option<Action>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// A panel at the left, over the backdrop.
    #[default]
    Panel,
    /// The same, with the game's name as a large title.
    Main,
    /// A panel at the left, over the game.
    InPlay,
    /// A wide panel in the middle, over a backdrop that nothing shows through.
    Fatal,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Tone {
    Plain,
    #[default]
    Dim,
    Warning,
    Error,
}

impl Tone {
    pub fn line(self, text: impl Into<String>) -> Line {
        Line {
            text: text.into(),
            tone: self,
        }
    }
}

#[derive(Debug)]
pub struct Field {
    pub label: &'static str,
    pub text: String,
}

/// A name over a detail, with buttons beside them.
#[derive(Clone, Debug)]
pub struct Row {
    pub name: Line,
    pub detail: Line,
    pub buttons: Vec<Button>,
}

impl Row {
    pub fn new(name: impl Into<String>, detail: impl Into<String>, buttons: Vec<Button>) -> Self {
        Self {
            name: Tone::Plain.line(name),
            detail: Tone::Dim.line(detail),
            buttons,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    pub label: String,
    pub action: Action,
}

impl Button {
    pub fn new(label: &str, action: Action) -> Self {
        Self {
            label: label.to_owned(),
            action,
        }
    }
}

impl Page {
    /// Whether the two differ in nothing but their words, so that the same widgets can show either.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        let own_rows = self.rows.iter().map(|row| &row.buttons);
        self.layout == other.layout
            && self.fields.len() == other.fields.len()
            && self.buttons == other.buttons
            && own_rows.eq(other.rows.iter().map(|row| &row.buttons))
    }
}
