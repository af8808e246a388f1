//! The fields of the selected object, or of a kind. They come first, over the open tab's page.

use super::{
    form::{Form, Widget},
    section::Section,
};
use crate::{
    model::{Action, Model, Tab, Tone},
    objects::{Field, ObjectAction, ObjectsModel, Selected, Subject},
};
use driftlands::rules::{
    defs::{Kind, Property, PropertyType, Role},
    limits,
};
use fyrox::gui::UserInterface;

/// More than this scrolls, so that the page under it keeps some room.
const MAX_HEIGHT: f32 = 250.0;
const NAME_WIDTH: f32 = 84.0;
const BUTTON_WIDTH: f32 = 64.0;
const TEXT_HEIGHT: f32 = 72.0;
const CHOICES_IN_A_ROW: usize = 3;
const NEW_TYPES: [(PropertyType, &str); 4] = [
    (PropertyType::Number, "Number"),
    (PropertyType::Text, "Text"),
    (PropertyType::Boolean, "Yes/no"),
    (PropertyType::Object, "Link"),
];

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let shown = &model.objects;
    let is_about_project = matches!(model.tab, Tab::World | Tab::Budget | Tab::Coop);
    let Some(subject) = shown.subject.as_ref().filter(|_| !is_about_project) else {
        return section.show(ui, (), |_| Vec::new());
    };
    let kinds = Vec::from_iter(model.paint.kinds.iter().map(|kind| &*kind.name));
    let listed = shown.lists_kinds.then_some(&kinds[..]);
    let declared = Vec::from_iter(shown.kinds.keys());
    let state = (&shown.picking, shown.new_type);
    section.show(ui, (shown.reloads, listed, declared, state), |form| {
        let (title, other, rows) = match subject {
            Subject::Object(selected) => {
                let kind = &selected.object.kind;
                let is_declared = shown.kinds.contains_key(kind);
                let open = Action::Object(ObjectAction::OpenKind(kind.clone()));
                let open = form.button_if(is_declared, "Edit its kind", open);
                let rows = object_rows(form, selected, listed, shown);
                ("Selected object".to_owned(), open, rows)
            }
            Subject::AllKinds => {
                let rows = kind_list(form, shown);
                ("Which kind?".to_owned(), form.column([]), rows)
            }
            Subject::Kind(id, kind) => {
                let all = form.button("Other kinds", Action::Object(ObjectAction::ListKinds));
                (format!("Every {id}"), all, kind_rows(form, kind, shown))
            }
        };
        let title = form.label(&title, Tone::Success);
        let close = form.button("Close", Action::Object(ObjectAction::Close));
        let head = form.split_row(title, other, 100.0);
        let rows = form.column(rows);
        vec![
            form.split_row(head, close, BUTTON_WIDTH),
            form.scrolling(rows, MAX_HEIGHT),
        ]
    });
}

fn object_rows(
    form: &mut Form,
    selected: &Selected,
    listed: Option<&[&str]>,
    shown: &ObjectsModel,
) -> Vec<Widget> {
    let object = &selected.object;
    let id = form.text_field(&object.id, "", Action::Object(ObjectAction::TypeId));
    let kind = format!("Kind: {}", object.kind);
    let kind = form.button(&kind, Action::Object(ObjectAction::ToggleKindList));
    let both = form.even_row(&[id, kind]);
    let mut rows = vec![named(form, "Id", both)];
    if let Some(kinds) = listed {
        let item = |&kind: &&str| {
            let action = ObjectAction::SetKind(kind.to_owned());
            choice(form, kind, kind == object.kind, action)
        };
        let items = kinds.iter().map(item).collect();
        rows.push(in_rows(form, items));
    }
    rows.push(size_row(form, object.size, object.solid));
    for field in &selected.fields {
        let is_picking = shown.picking.as_ref() == Some(&field.name);
        let control = control(form, field, is_picking);
        rows.push(named(form, &field.name, control));
    }
    rows
}

fn kind_list(form: &mut Form, shown: &ObjectsModel) -> Vec<Widget> {
    if shown.kinds.is_empty() {
        return vec![form.text("This project declares no kinds yet.", Tone::Faint)];
    }
    let item = |id: &String| choice(form, id, false, ObjectAction::OpenKind(id.clone()));
    let items = shown.kinds.keys().map(item).collect();
    vec![in_rows(form, items)]
}

fn kind_rows(form: &mut Form, kind: &Kind, shown: &ObjectsModel) -> Vec<Widget> {
    let mut rows = Vec::new();
    if kind.is == Role::Object {
        rows.push(size_row(form, kind.size, kind.solid));
    }
    for (name, property) in &kind.properties {
        let control = if property.value_type == PropertyType::Object {
            let target = property.kind.as_deref().unwrap_or("object");
            form.label(&format!("A link to any {target}"), Tone::Faint)
        } else {
            control(form, &Field::of_default(name, property), false)
        };
        let remove = Action::Object(ObjectAction::RemoveProperty(name.clone()));
        let remove = form.button("Drop", remove);
        let both = form.split_row(control, remove, 48.0);
        rows.push(named(form, name, both));
    }
    let types = NEW_TYPES.map(|(value_type, name)| {
        let action = ObjectAction::ChooseNewType(value_type);
        choice(form, name, value_type == shown.new_type(), action)
    });
    let types = form.even_row(&types);
    let add = Action::Object(ObjectAction::AddProperty);
    let name = form.text_field("", "Its name, then Enter", add);
    let both = form.column([types, name]);
    rows.push(named(form, "Add a property", both));
    rows
}

fn size_row(form: &mut Form, size: [u32; 2], solid: bool) -> Widget {
    let [width, height] = [0, 1].map(|axis| {
        let action = Action::Object(ObjectAction::SetSize(axis));
        form.number_field(size[axis], limits::OBJECT_SIDE_CELLS, action)
    });
    let label = form.label("Solid", Tone::Plain);
    let solid = form.check_box(solid, label, Action::Object(ObjectAction::SetSolid));
    let all = form.even_row(&[width, height, solid]);
    named(form, "Size", all)
}

fn control(form: &mut Form, field: &Field, is_picking: bool) -> Widget {
    let name = field.name.clone();
    let text = field.value.as_ref().map(in_words).unwrap_or_default();
    let default = field.property.default.as_ref().map(in_words);
    let default = default.filter(|default| !default.is_empty());
    // A default of one word suggests a name, which needs no room for sentences.
    let is_name = (default.as_ref()).is_some_and(|it| !it.contains(char::is_whitespace));
    let hint = default.map_or("Not set".to_owned(), |it| format!("Default: {it}"));
    let choices = &field.property.choices;
    match field.property.value_type {
        PropertyType::Number => {
            form.text_field(&text, &hint, Action::Object(ObjectAction::TypeNumber(name)))
        }
        PropertyType::Boolean => list(form, field, &hint, [true, false].map(Property::Boolean)),
        PropertyType::Object => link(form, field, is_picking),
        _ if choices.is_empty() && is_name && !text.contains('\n') => {
            form.text_field(&text, &hint, Action::Object(ObjectAction::TypeText(name)))
        }
        _ if choices.is_empty() => {
            let action = Action::Object(ObjectAction::TypeText(name));
            form.text_area(&text, &hint, TEXT_HEIGHT, action)
        }
        _ => list(
            form,
            field,
            &hint,
            choices.iter().cloned().map(Property::Text),
        ),
    }
}

/// One item for each of `values`, after one for no value, which says `unset`.
fn list(
    form: &mut Form,
    field: &Field,
    unset: &str,
    values: impl IntoIterator<Item = Property>,
) -> Widget {
    let set = |value| ObjectAction::Set(field.name.clone(), value);
    let unset = choice(form, unset, !field.is_set, set(None));
    let mut items = Vec::new();
    for value in values {
        let is_chosen = field.value.as_ref() == Some(&value);
        items.push(choice(form, &in_words(&value), is_chosen, set(Some(value))));
    }
    if items.len() < CHOICES_IN_A_ROW {
        let items = form.even_row(&items);
        return form.even_row(&[unset, items]);
    }
    let items = in_rows(form, items);
    form.column([unset, items])
}

fn link(form: &mut Form, field: &Field, is_picking: bool) -> Widget {
    let wanted = field.property.kind.as_deref().unwrap_or("object");
    let target = match &field.value {
        _ if is_picking => form.text(&format!("Click the {wanted}"), Tone::Warning),
        Some(value) => form.text(&in_words(value), Tone::Plain),
        None if field.is_set => form.text("It is gone", Tone::Error),
        None => form.text("Not linked", Tone::Faint),
    };
    let pick = Action::Object(ObjectAction::Pick(field.name.clone()));
    let pick = form.button(if is_picking { "Cancel" } else { "Pick" }, pick);
    let clear = Action::Object(ObjectAction::Set(field.name.clone(), None));
    let clear = form.button_if(field.is_set, "Clear", clear);
    let buttons = form.even_row(&[pick, clear]);
    form.split_row(target, buttons, 112.0)
}

fn in_words(value: &Property) -> String {
    match value {
        Property::Number(number) => number.to_string(),
        Property::Boolean(true) => "yes".to_owned(),
        Property::Boolean(false) => "no".to_owned(),
        _ => (value.as_text().or(value.as_object()).unwrap_or_default()).to_owned(),
    }
}

fn choice(form: &mut Form, text: &str, is_chosen: bool, action: ObjectAction) -> Widget {
    form.choice(text, is_chosen, Action::Object(action))
}

fn in_rows(form: &mut Form, mut items: Vec<Widget>) -> Widget {
    while !items.len().is_multiple_of(CHOICES_IN_A_ROW) {
        items.push(form.column([]));
    }
    let rows = Vec::from_iter(items.chunks(CHOICES_IN_A_ROW).map(|row| form.even_row(row)));
    form.column(rows)
}

/// A designer chooses a property's name, so it wraps.
fn named(form: &mut Form, name: &str, control: Widget) -> Widget {
    let name = form.text(name, Tone::Plain);
    form.headed_row(name, NAME_WIDTH, control)
}
