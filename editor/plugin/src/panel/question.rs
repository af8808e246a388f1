//! The window that shows a [`Question`], in front of the whole editor.

use super::section::Section;
use crate::model::{Action, Question, Tone};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    gui::{
        Thickness, UserInterface,
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
};

const WIDTH: f32 = 600.0;
/// The title bar and the border.
const FRAME_HEIGHT: f32 = 36.0;
const DETAILS_HEIGHT: f32 = 130.0;

pub struct QuestionWindow {
    window: Handle<Window>,
    pub section: Section,
    is_open: bool,
}

impl QuestionWindow {
    pub fn new(ui: &mut UserInterface) -> Self {
        let section = Section::new(ui);
        ui[section.widget].set_margin(Thickness::uniform(10.0));
        let window = WindowBuilder::new(WidgetBuilder::new().with_width(WIDTH))
            .open(false)
            .can_close(false)
            .can_minimize(false)
            .can_maximize(false)
            .can_resize(false)
            .with_title(WindowTitle::text("Lands"))
            .with_content(section.widget)
            .build(&mut ui.build_ctx());
        Self {
            window,
            section,
            is_open: false,
        }
    }

    pub fn show(&mut self, ui: &mut UserInterface, question: Option<&Question>) {
        self.section.show(ui, question, |form| {
            let Some(question) = question else {
                return Vec::new();
            };
            let mut widgets = vec![form.text(&question.text, Tone::Plain)];
            if !question.details.is_empty() {
                let details = form.text(&question.details.join("\n"), Tone::Warning);
                widgets.push(form.scrolling(details, DETAILS_HEIGHT));
            }
            let mut buttons = Vec::new();
            for &(label, answer) in &question.answers {
                buttons.push(form.button(label, Action::Answer(answer)));
            }
            widgets.push(form.even_row(&buttons));
            widgets
        });
        if let Some(question) = question {
            let title = WindowTitle::text(question.title);
            ui.send(self.window, WindowMessage::Title(title));
            // A window does not take its height from its content.
            ui.measure_node(self.section.widget, Vector2::new(WIDTH, f32::INFINITY));
            let height = ui[self.section.widget].desired_size().y + FRAME_HEIGHT;
            ui.send(self.window, WidgetMessage::Height(height));
        }
        if self.is_open != question.is_some() {
            self.is_open = question.is_some();
            // No button has the focus, so a key that was meant for the scene chooses nothing.
            let open = WindowMessage::Open {
                alignment: WindowAlignment::Center,
                modal: true,
                focus_content: false,
            };
            match question {
                Some(_) => ui.send(self.window, open),
                None => ui.send(self.window, WindowMessage::Close),
            }
        }
    }
}
