//! Each land's real share of the dockings, which its piers and the pacing rules bend from its weight.

use crate::{
    model::Tone,
    panel::form::{Form, Widget},
    world::{WorldModel, land_colour},
};
use fyrox::core::color::Color;

const IN_A_ROW: usize = 3;

/// A colour and a text for each land.
#[derive(Debug)]
pub struct Shares(Vec<(Color, String)>);

impl Shares {
    pub fn new(world: &WorldModel) -> Self {
        let shares = world.forecast.shares.iter().map(|(id, share)| {
            let text = match share * 100.0 {
                ..1.0 => format!("{id} <1%"),
                percent => format!("{id} {percent:.0}%"),
            };
            (land_colour(&world.sources, id), text)
        });
        Self(shares.collect())
    }

    pub fn build(&self, form: &mut Form) -> Vec<Widget> {
        let mut widgets = vec![form.text("Share of all dockings", Tone::Faint)];
        for lands in self.0.chunks(IN_A_ROW) {
            let mut row = Vec::new();
            for (colour, text) in lands {
                row.push(form.legend(*colour, text));
            }
            row.resize_with(IN_A_ROW, || form.label("", Tone::Plain));
            widgets.push(form.even_row(&row));
        }
        widgets
    }
}
