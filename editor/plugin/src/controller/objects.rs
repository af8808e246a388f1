//! Shows the current island's objects in the viewport, and carries out what the user asks for in
//! the fields of the selected one, or of a kind.

use super::{
    edits::{Edit, Edits},
    paint::Painter,
};
use crate::{
    change::Seen,
    model::{Input, Model, Tone},
    objects::{EditObjectCommand, Labels, ObjectAction, ObjectEdit, Pictures, Selected, Subject},
    paint::{objects::in_current_scene, with_markers},
    picking,
    pointer::{Pointer, PointerEvent},
    project::project_root,
    scene,
};
use driftlands::{
    PropertyValue,
    prefab::ObjectNode,
    rules::{
        Point,
        defs::{Property, id_problem},
    },
};
use driftlands_pipeline::KindEdit;
use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    scene::node::Node,
};
use fyroxed_base::{Editor, command::Command};
use std::mem;

pub struct Objects {
    pictures: Pictures,
    labels: Labels,
    pointer: Pointer,
    /// Where the mouse went down, while a link is being picked.
    pressed_at: Option<Point>,
    files_revision: Seen<u64>,
    selection: Seen<(Uuid, Option<Handle<Node>>)>,
    /// The subject's next change comes from a field that shows it already. To build the fields again
    /// would take the focus from the one that the user has gone on to.
    awaits_typed_change: bool,
}

impl Objects {
    pub fn new(editor: &mut Editor) -> Self {
        Self {
            pictures: Pictures::default(),
            labels: Labels::new(editor),
            pointer: Pointer::default(),
            pressed_at: None,
            files_revision: Seen::default(),
            selection: Seen::default(),
            awaits_typed_change: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.pictures.is_busy()
    }

    /// Call it on each tick.
    pub fn update(&mut self, model: &mut Model, editor: &mut Editor) {
        if self.files_revision.is_new(model.revision) {
            let (kinds, _) = driftlands_project::read_kinds(project_root());
            let readable = kinds.into_iter().filter_map(|(id, kind)| Some((id, kind?)));
            model.objects.kinds = readable.collect();
        }
        let mut objects = Vec::new();
        if model.island.is_some() {
            objects = in_current_scene(editor);
        }
        let selected = selected(&objects, model, editor);
        let node = selected.as_ref().map(|selected| selected.node);
        self.follow_subject(selected, model);
        self.follow_pick(&objects, model, editor);
        let findings = model.saved_findings.as_deref().unwrap_or_default();
        (self.pictures).update(&objects, model.revision, findings, editor);
        self.labels.update(&objects, node, editor);
        self.follow_thumbnails(model, editor);
    }

    fn follow_thumbnails(&mut self, model: &mut Model, editor: &Editor) {
        // Only a check can tell that a prefab would crash the editor's reader.
        let Some(findings) = model.saved_findings.as_deref() else {
            return;
        };
        model.pictures.kinds.clear();
        for kind in &model.paint.kinds {
            let picture = (self.pictures).thumbnail(&kind.name, model.revision, findings, editor);
            if let Some(picture) = picture {
                model.pictures.kinds.insert(kind.name.clone(), picture);
            }
        }
    }

    /// A kind's fields stay until they are closed, or the selection changes.
    fn follow_subject(&mut self, selected: Option<Selected>, model: &mut Model) {
        let node = selected.as_ref().map(|selected| selected.node);
        let is_other = self.selection.is_new((model.scene, node));
        let shown = &mut model.objects;
        let subject = match &shown.subject {
            Some(Subject::AllKinds) if !is_other => Some(Subject::AllKinds),
            Some(Subject::Kind(id, _)) if !is_other => {
                let kind = shown.kinds.get(id);
                kind.map(|kind| Subject::Kind(id.clone(), kind.clone()))
            }
            _ => selected.map(Subject::Object),
        };
        if is_other {
            self.show(subject, model);
        } else if subject != shown.subject {
            shown.subject = subject;
            shown.reloads += u32::from(!mem::take(&mut self.awaits_typed_change));
        }
    }

    fn show(&mut self, subject: Option<Subject>, model: &mut Model) {
        self.awaits_typed_change = false;
        let shown = &mut model.objects;
        shown.subject = subject;
        shown.reloads += 1;
        shown.lists_kinds = false;
        shown.picking = None;
    }

    fn follow_pick(&mut self, objects: &[ObjectNode], model: &mut Model, editor: &mut Editor) {
        for event in self.pointer.events() {
            match event {
                PointerEvent::Pressed(point) => self.pressed_at = Some(point),
                // Not at the press, or the editor's own tool would get the release.
                PointerEvent::Released => {
                    if let Some(point) = self.pressed_at.take() {
                        link_to(point, objects, model, editor);
                    }
                }
                _ => {}
            }
        }
        if model.objects.picking.is_none() || !self.pointer.is_active(editor) {
            model.objects.picking = None;
            self.pointer.release(editor);
        }
    }

    pub fn perform(
        &mut self,
        (action, input): (ObjectAction, Input),
        painter: &Painter,
        edits: &mut Edits,
        model: &mut Model,
        editor: &mut Editor,
    ) {
        let shown = &mut model.objects;
        match action {
            ObjectAction::Close if shown.selected().is_some() => {
                scene::select(editor, Handle::NONE);
            }
            ObjectAction::Close => self.show(None, model),
            ObjectAction::ListKinds => self.show(Some(Subject::AllKinds), model),
            ObjectAction::OpenKind(id) => {
                let kind = shown.kinds.get(&id).cloned();
                self.show(kind.map(|kind| Subject::Kind(id, kind)), model);
            }
            ObjectAction::ToggleKindList => shown.lists_kinds = !shown.lists_kinds,
            ObjectAction::ChooseNewType(value_type) => shown.new_type = Some(value_type),
            ObjectAction::Pick(name) if shown.picking.as_ref() == Some(&name) => {
                shown.picking = None;
            }
            ObjectAction::Pick(name) => {
                shown.picking = Some(name);
                self.pointer.take_over(editor);
            }
            action => {
                shown.lists_kinds &= !matches!(action, ObjectAction::SetKind(_));
                let is_typed = input != Input::Press && action != ObjectAction::AddProperty;
                match edit_subject(action, input, painter, edits, model, editor) {
                    Ok(true) => self.awaits_typed_change = is_typed,
                    Ok(false) => {}
                    Err(problem) => {
                        model.say(Tone::Error, format!("Not changed. {problem}"));
                        model.objects.reloads += 1;
                        scene::focus_viewport(editor);
                    }
                }
            }
        }
    }
}

/// The object that is the whole selection, if one is.
fn selected(objects: &[ObjectNode], model: &Model, editor: &Editor) -> Option<Selected> {
    let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
    let nodes = selection?.nodes();
    let found = objects.iter().find(|found| nodes == [found.node])?;
    let graph = &editor.engine.scenes[scene::current(editor)?.scene].graph;
    let kind = model.objects.kinds.get(&found.object.kind);
    Some(Selected::new(graph, found, kind))
}

/// Sets the link that is being picked to the object at `point`, or says why it cannot.
fn link_to(point: Point, objects: &[ObjectNode], model: &mut Model, editor: &Editor) {
    let shown = &model.objects;
    let (Some(name), Some(selected), Some(scene)) =
        (&shown.picking, shown.selected(), scene::current(editor))
    else {
        return;
    };
    let kind = (selected.field(name)).and_then(|field| field.property.kind.as_ref());
    let graph = &editor.engine.scenes[scene.scene].graph;
    let target = picking::nodes_at(graph, scene.scene_content_root, point)
        .into_iter()
        .filter_map(|node| objects.iter().find(|found| found.node == node))
        .filter(|found| found.node != selected.node)
        .find(|found| kind.is_none_or(|kind| *kind == found.object.kind));
    let Some(target) = target else {
        let wanted = kind.map_or("other object", String::as_str);
        let text = format!("There is no {wanted} there. Click one, or press Cancel.");
        return model.say(Tone::Warning, text);
    };
    let edit = ObjectEdit::Property(name.clone(), Some(PropertyValue::Object(target.node)));
    let command = EditObjectCommand::new(selected.node, &selected.object.id, edit);
    editor.message_sender.do_command(command);
    model.objects.picking = None;
    model.notice = None;
}

/// Asks for the change that `action` stands for, and returns whether there is one. A field reports
/// its text whenever it loses the focus.
fn edit_subject(
    action: ObjectAction,
    input: Input,
    painter: &Painter,
    edits: &mut Edits,
    model: &Model,
    editor: &Editor,
) -> Result<bool, String> {
    match &model.objects.subject {
        Some(Subject::Object(selected)) => {
            let Some(edit) = object_edit(action, input, selected, model, editor)? else {
                return Ok(false);
            };
            let moves_markers = !matches!(edit, ObjectEdit::Id(_) | ObjectEdit::Property(..));
            let land = moves_markers.then(|| painter.land_before(model, editor));
            let command = EditObjectCommand::new(selected.node, &selected.object.id, edit);
            let command = with_markers(Command::new(command), land.flatten());
            editor.message_sender.send_command(command);
        }
        Some(Subject::Kind(id, kind)) => {
            let edit = match (action, input) {
                (ObjectAction::SetSize(axis), Input::Number(cells)) => {
                    resized(kind.size, axis, cells)?.map(KindEdit::Size)
                }
                (ObjectAction::SetSolid, Input::Checked(solid)) => Some(KindEdit::Solid(solid)),
                (ObjectAction::RemoveProperty(name), _) => Some(KindEdit::RemoveProperty(name)),
                (ObjectAction::AddProperty, Input::Text(name)) => (!name.trim().is_empty())
                    .then(|| KindEdit::AddProperty(name.trim().into(), model.objects.new_type())),
                (action, input) => new_value(action, input)?
                    .filter(|(name, value)| kind.default_of(name) != value.as_ref())
                    .map(|(name, value)| KindEdit::Default(name, value)),
            };
            let Some(edit) = edit else {
                return Ok(false);
            };
            edits.push(Edit::Kind(id.clone(), edit));
        }
        Some(Subject::AllKinds) | None => return Ok(false),
    }
    Ok(true)
}

fn object_edit(
    action: ObjectAction,
    input: Input,
    selected: &Selected,
    model: &Model,
    editor: &Editor,
) -> Result<Option<ObjectEdit>, String> {
    let object = &selected.object;
    Ok(match (action, input) {
        (ObjectAction::TypeId, Input::Text(id)) if id.trim() != object.id => {
            let id = id.trim();
            if let Some(problem) = id_problem(id) {
                return Err(problem);
            }
            if (in_current_scene(editor).iter()).any(|other| other.object.id == id) {
                return Err(format!("Another object has the id `{id}`."));
            }
            Some(ObjectEdit::Id(id.to_owned()))
        }
        (ObjectAction::SetKind(id), _) if id != object.kind => {
            let kind = model.objects.kinds.get(&id);
            let size = kind.map_or(object.size, |kind| kind.size);
            let solid = kind.map_or(object.solid, |kind| kind.solid);
            Some(ObjectEdit::Kind { id, size, solid })
        }
        (ObjectAction::SetSize(axis), Input::Number(cells)) => {
            resized(object.size, axis, cells)?.map(ObjectEdit::Size)
        }
        (ObjectAction::SetSolid, Input::Checked(solid)) => Some(ObjectEdit::Solid(solid)),
        (action, input) => {
            let is_press = input == Input::Press;
            let Some((name, value)) = new_value(action, input)? else {
                return Ok(None);
            };
            let Some(field) = selected.field(&name) else {
                return Ok(None);
            };
            // A link to an object that is gone has no value, and can still be cleared.
            let clears = is_press && field.is_set && value.is_none();
            let is_change = clears || !shows_as(field.value.as_ref(), value.as_ref());
            is_change.then(|| ObjectEdit::Property(name, value.and_then(stored)))
        }
    })
}

/// Whether a field that showed `old` gives `new` if it is left alone.
fn shows_as(old: Option<&Property>, new: Option<&Property>) -> bool {
    old == new || (new.is_none() && old.and_then(Property::as_text) == Some(""))
}

/// `None` if the size is the same.
fn resized(mut size: [u32; 2], axis: usize, cells: u32) -> Result<Option<[u32; 2]>, String> {
    if cells == 0 {
        return Err("An object is at least one cell each way.".to_owned());
    }
    Ok((mem::replace(&mut size[axis], cells) != cells).then_some(size))
}

/// The property that `action` sets, if it sets one, and its value. An empty field gives no value.
fn new_value(
    action: ObjectAction,
    input: Input,
) -> Result<Option<(String, Option<Property>)>, String> {
    Ok(Some(match (action, input) {
        (ObjectAction::Set(name, value), _) => (name, value),
        (ObjectAction::TypeText(name), Input::Text(text)) => {
            (name, (!text.is_empty()).then_some(Property::Text(text)))
        }
        (ObjectAction::TypeNumber(name), Input::Text(text)) => match text.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => (name, Some(Property::Number(number))),
            _ if text.trim().is_empty() => (name, None),
            _ => return Err(format!("`{name}` is a number, such as 3 or 0.5.")),
        },
        _ => return Ok(None),
    }))
}

/// A link is picked, and never given by an id.
fn stored(value: Property) -> Option<PropertyValue> {
    match value {
        Property::Text(text) => Some(PropertyValue::Text(text)),
        Property::Number(number) => Some(PropertyValue::Number(number)),
        Property::Boolean(boolean) => Some(PropertyValue::Boolean(boolean)),
        _ => None,
    }
}
