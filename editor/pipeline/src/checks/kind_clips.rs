//! The rule that each clip of a kind is inside its picture, and its fix.
//!
//! It reads the prefab as text and not in a worker, whose warnings a build that is reused would lose.

use crate::{
    Island,
    formats::{
        catalog::Catalog,
        scene::clips_of,
        visitor_tree::{Part, VisitorTree},
    },
};
use driftlands::rules::{Finding, Remedy, defs::paths, limits};
use driftlands_project as project;
use fyrox::core::uuid::Uuid;
use std::{collections::BTreeMap, path::Path};

pub fn findings(root: &Path, catalog: &Catalog) -> Vec<Finding> {
    let fitter = ClipFitter::new(root, catalog);
    let mut findings = Vec::new();
    for kind in project::kinds(root) {
        let Some((_, messages)) = fitter.fit(&kind) else {
            continue;
        };
        for message in messages {
            let finding = Finding::warning("kind.clip", message).file(paths::kind(&kind));
            findings.push(finding.remedy(Remedy::FitClips { kind: kind.clone() }));
        }
    }
    findings
}

pub struct ClipFitter<'a> {
    root: &'a Path,
    files: BTreeMap<Uuid, String>,
}

impl<'a> ClipFitter<'a> {
    pub fn new(root: &'a Path, catalog: &Catalog) -> Self {
        let files = catalog.for_island(&Island::Home);
        Self { root, files }
    }

    /// The prefab of `kind` with every clip inside its picture, and what was wrong with each that
    /// was not. It is `None` if the prefab is not as the editor writes it.
    pub fn fit(&self, kind: &str) -> Option<(Part, Vec<String>)> {
        let mut prefab = self.read(&paths::kind(kind))?;
        let mut messages = Vec::new();
        let records = prefab.at_mut(&["__ROOT__", "Scene", "Graph", "Pool", "Records"])?;
        self.fit_under(records, &mut messages);
        Some((prefab, messages))
    }

    fn fit_under(&self, part: &mut Part, messages: &mut Vec<String>) {
        if part.at(&["UvRect"]).is_none() {
            for child in &mut part.children {
                self.fit_under(child, messages);
            }
            return;
        }
        let Some((picture, (width, height))) = self.picture_of(part) else {
            return;
        };
        let Some(clips) = part.children.iter_mut().find_map(clips_of) else {
            return;
        };
        for (index, clip) in clips.children.iter_mut().enumerate() {
            if let Some([right, bottom]) = fit_clip(clip, width, height) {
                let name = clip.text("Name").filter(|name| !name.is_empty());
                let name = name.map_or(index.to_string(), |name| format!("`{name}`"));
                messages.push(format!(
                    "The clip {name} reaches to {right}×{bottom} px, and {picture} is {width}×{height}. Move its First Frame, or give it fewer Frames."
                ));
            }
        }
    }

    /// The file that `rectangle` is drawn from, and its size.
    fn picture_of(&self, rectangle: &Part) -> Option<(&str, (u32, u32))> {
        let material = rectangle.at(&["Material", "Value"])?;
        let texture = match diffuse_texture(material) {
            Some(embedded) => embedded,
            None => diffuse_texture(&self.read(self.files.get(&first_id(material)?)?)?)?,
        };
        let file = self.files.get(&texture)?;
        let path = self.root.join(file);
        // Opening a pipe would wait for ever.
        let size = path.is_file().then(|| image::image_dimensions(path).ok())?;
        Some((file, size?))
    }

    fn read(&self, file: &str) -> Option<Part> {
        let bytes = project::files::read(&self.root.join(file), limits::FILE_BYTES).ok()?;
        Part::of_file(&VisitorTree::from_saved_text(&bytes)?).ok()
    }
}

fn diffuse_texture(part: &Part) -> Option<Uuid> {
    if part.text("Key") == Some("diffuseTexture") {
        return first_id(part);
    }
    part.children.iter().find_map(diffuse_texture)
}

/// The first resource that `part`, or anything under it, names.
fn first_id(part: &Part) -> Option<Uuid> {
    match part.field("Uuid") {
        Some(id) => id.strip_prefix("uuid:")?.parse().ok(),
        None => part.children.iter().find_map(first_id),
    }
}

/// Moves and shortens `clip` until it is inside a picture of this size. If it had to, it gives how
/// far right and down the clip reached.
fn fit_clip(clip: &mut Part, width: u32, height: u32) -> Option<[u64; 2]> {
    let number = |part: &Part, name| part.field(name)?.strip_prefix("u32:")?.parse::<u64>().ok();
    let [width, height] = [width, height].map(u64::from);
    let frames = number(clip, "Frames")?.max(1);
    let first = clip.at_mut(&["FirstFrame"])?;
    let [x, y, w, h] = ["X", "Y", "W", "H"].map(|name| number(first, name));
    let [x, y, w, h] = [x?, y?, w?, h?];
    let [right, bottom] = [
        x.saturating_add(w.saturating_mul(frames)),
        y.saturating_add(h),
    ];
    if right <= width && bottom <= height {
        return None;
    }
    let [w, h] = [w.min(width).max(1), h.min(height).max(1)];
    let [x, y] = [x.min(width.checked_sub(w)?), y.min(height.checked_sub(h)?)];
    for (name, value) in [("X", x), ("Y", y), ("W", w), ("H", h)] {
        first.set_field(name, format!("u32:{value}"));
    }
    clip.set_field("Frames", format!("u32:{}", frames.min((width - x) / w)));
    Some([right, bottom])
}
