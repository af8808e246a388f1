//! A widget that plays one clip over and over.

use super::form::{Form, Widget};
use driftlands::Clip;
use fyrox::{
    core::{
        algebra::Vector2, math::Rect, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    gui::{
        Control, HorizontalAlignment, UiNode, UserInterface, VerticalAlignment,
        define_widget_deref,
        image::{ImageBuilder, ImageMessage},
        message::UiMessage,
        widget::{self, WidgetBuilder},
    },
    resource::texture::TextureResource,
};

/// How long a clip that plays once rests on its last frame.
const REST_SECONDS: f32 = 0.7;

/// Its one child is the image.
#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "0c8d5a17-64be-4f39-9a72-e3b1d7f4c658")]
#[reflect(derived_type = "UiNode")]
struct ClipPicture {
    widget: widget::Widget,
    clip: Clip,
    /// The first frame, as a part of the texture.
    first_uv: Rect<f32>,
    seconds: f32,
    frame: u32,
    rested_seconds: f32,
}

define_widget_deref!(ClipPicture);

impl Control for ClipPicture {
    fn update(&mut self, dt: f32, ui: &mut UserInterface) {
        self.seconds += dt;
        if !self.clip.looped && self.frame + 1 == self.clip.frames {
            self.rested_seconds += dt;
        }
        if self.rested_seconds > REST_SECONDS {
            self.seconds = 0.0;
            self.rested_seconds = 0.0;
        }
        let frame = self.clip.frame_at(self.seconds);
        if frame != self.frame {
            self.frame = frame;
            let mut uv = self.first_uv;
            uv.position.x += frame as f32 * uv.size.x;
            ui.send(self.widget.children()[0], ImageMessage::UvRect(uv));
        }
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}

/// `clip` of `texture`, fitted into a square of `side` pixels.
pub fn build(form: &mut Form, texture: &TextureResource, clip: &Clip, side: f32) -> Widget {
    let sheet = texture.data_ref().kind().rectangle_size();
    let sheet = sheet.unwrap_or(Vector2::repeat(1)).cast::<f32>();
    let size = clip.first_frame.size.cast::<f32>();
    let first_uv = Rect {
        position: (clip.first_frame.position.cast::<f32>()).component_div(&sheet),
        size: size.component_div(&sheet),
    };
    let fit = side / size.max();
    let shown = size * if fit > 1.0 { fit.floor() } else { fit };
    let place = WidgetBuilder::new()
        .with_width(shown.x)
        .with_height(shown.y)
        .with_horizontal_alignment(HorizontalAlignment::Center)
        .with_vertical_alignment(VerticalAlignment::Center);
    let image = ImageBuilder::new(place)
        .with_texture(texture.clone())
        .with_uv_rect(first_uv)
        .with_keep_aspect_ratio(false)
        .with_sync_with_texture_size(false)
        .build(&mut form.ctx);
    let widget = WidgetBuilder::new()
        .with_height(side)
        .with_need_update(true)
        .with_child(image)
        .build(&form.ctx);
    let picture = ClipPicture {
        widget,
        clip: clip.clone(),
        first_uv,
        ..ClipPicture::default()
    };
    form.ctx.add(picture).to_base()
}
