//! The foot of the panel, for all that comes and goes. Its height is fixed, so that nothing moves
//! under the mouse when a notice or a progress bar appears.

use super::form::Widget;
use fyrox::{
    core::color::Color,
    gui::{
        BuildContext, Thickness,
        border::BorderBuilder,
        brush::Brush,
        grid::{Column, GridBuilder, Row},
        scroll_viewer::ScrollViewerBuilder,
        widget::WidgetBuilder,
    },
};

pub const HEIGHT: f32 = 84.0;
const BACKGROUND: Color = Color::opaque(30, 31, 36);

/// Long `notices` scroll, while `progress` and their `buttons` stay in view.
pub fn build(ctx: &mut BuildContext, progress: Widget, notices: Widget, buttons: Widget) -> Widget {
    let notices = ScrollViewerBuilder::new(WidgetBuilder::new())
        .with_content(notices)
        .build(ctx);
    let rows = [notices.to_base(), buttons, progress];
    for (index, &widget) in rows.iter().enumerate() {
        ctx[widget].set_row(index);
    }
    let grid = GridBuilder::new(WidgetBuilder::new().with_children(rows))
        .add_rows(vec![Row::stretch(), Row::auto(), Row::auto()])
        .add_column(Column::stretch())
        .build(ctx);
    let widget = WidgetBuilder::new()
        .with_margin(Thickness::top(4.0))
        .with_background(Brush::Solid(BACKGROUND).into())
        .with_child(grid);
    BorderBuilder::new(widget)
        .with_stroke_thickness(Thickness::zero().into())
        .build(ctx)
        .to_base()
}
