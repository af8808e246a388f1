//! The rules for one land's id and its `template.json`.

use super::{check_band_names, objects};
use crate::{
    Finding,
    defs::{
        Cells, Config, Enemies, LandSource, ObjectIndex, Template, id_problem, paths,
        reserved_name_problem,
    },
    limits,
};

/// Checks the land in the folder `id`. `config` is `None` if it could not be read.
pub(super) fn check(
    id: &str,
    land: &LandSource,
    config: Option<&Config>,
    findings: &mut Vec<Finding>,
) {
    check_id(id, findings);
    let Some(template) = &land.template else {
        return;
    };

    let mut in_file = Vec::new();
    check_key(id, template, &mut in_file);
    check_node_total(template, &mut in_file);
    check_enemies(&template.enemies, &mut in_file);
    check_speed(template, &mut in_file);
    if let Some(config) = config {
        let node_bands = template.node_counts.keys();
        let scatter_bands = template.scatter_counts.keys();
        check_band_names(node_bands.chain(scatter_bands), config, &mut in_file);
    }
    if let Some(cells) = &land.cells {
        let index = ObjectIndex::new(&cells.objects);
        check_enough_candidates(template, cells, &index, config, &mut in_file);
        check_enough_spawn_points(template, cells, &index, &mut in_file);
        in_file.extend(objects::check_properties(
            None,
            &template.properties,
            &objects::ids_of(cells),
        ));
    }
    for finding in in_file {
        findings.push(finding.template(id).file(paths::template(id)));
    }
}

fn check_id(id: &str, findings: &mut Vec<Finding>) {
    if let Some(problem) = id_problem(id) {
        let finding = Finding::error("template.key", format!("{problem} Rename the folder."));
        findings.push(finding.template(id).file(paths::folder(id)));
    } else if let Some(problem) = reserved_name_problem(id) {
        // Earlier releases made such lands, and they play on other systems.
        let finding = Finding::warning("template.name", format!("{problem} Run `lands rename`."));
        findings.push(finding.template(id).file(paths::folder(id)));
    }
}

fn check_key(id: &str, template: &Template, findings: &mut Vec<Finding>) {
    // The folder must be renamed first, so there is no right key to suggest yet.
    if id_problem(id).is_some() {
        return;
    }
    let key = &template.key;
    if key.strip_prefix("land/") != Some(id) {
        let message = format!("The key is `{key}`. Make it `land/{id}`, after the folder.");
        findings.push(Finding::error("template.key", message));
    }
}

fn check_node_total(template: &Template, findings: &mut Vec<Finding>) {
    let counts = template.node_counts.values();
    let nodes: u64 = counts.map(|&count| u64::from(count)).sum();
    if nodes > limits::NODES {
        let message = format!(
            "There are {nodes} nodes, past the limit of {} a land. Lower nodeCounts.",
            limits::NODES
        );
        findings.push(Finding::error("config.range", message));
    }
}

fn check_enemies(enemies: &Enemies, findings: &mut Vec<Finding>) {
    if enemies.count > limits::ENEMIES {
        let message = format!(
            "There are {} enemies, past the limit of {} a land. Lower the count.",
            enemies.count,
            limits::ENEMIES
        );
        findings.push(Finding::error("config.range", message));
    }
    if enemies.count > 0 && enemies.kinds.is_empty() {
        let message =
            "There are enemies but no kinds to draw them from. Add a kind, or make the count 0.";
        findings.push(Finding::error("config.range", message));
    }
    for kind in &enemies.kinds {
        if kind.weight == 0 {
            let message = format!(
                "Enemy kind `{}` has weight 0. Give it at least 1, or remove it.",
                kind.kind
            );
            findings.push(Finding::error("config.range", message));
        }
    }
}

fn check_speed(template: &Template, findings: &mut Vec<Finding>) {
    let speed = template.traversal.speed_permille;
    if !(1..=10_000).contains(&speed) {
        let message =
            format!("speedPermille is {speed}. Make it 1 to 10000; 1000 is the speed at home.");
        findings.push(Finding::error("config.range", message));
    }
}

fn check_enough_candidates(
    template: &Template,
    cells: &Cells,
    objects: &ObjectIndex,
    config: Option<&Config>,
    findings: &mut Vec<Finding>,
) {
    for (band, &nodes) in &template.node_counts {
        // An unknown band has a finding already.
        if config.is_some_and(|config| !config.has_band(band)) {
            continue;
        }
        let painted = cells.candidates_of(band);
        let candidates = objects.without_solid(painted).len();
        let covered = covered_note(painted.len() - candidates);
        if candidates < nodes as usize {
            let message = format!(
                "Band `{band}` wants {nodes} nodes but has {candidates} candidates{covered}. Paint more on `Candidates_{band}`, or lower the count."
            );
            let layer = format!("Candidates_{band}");
            findings.push(Finding::error("template.count", message).layer(layer));
        }
    }
}

fn check_enough_spawn_points(
    template: &Template,
    cells: &Cells,
    objects: &ObjectIndex,
    findings: &mut Vec<Finding>,
) {
    let enemies = template.enemies.count;
    let spawns = objects.without_solid(&cells.spawn_points).len();
    let covered = covered_note(cells.spawn_points.len() - spawns);
    if spawns < enemies as usize {
        let message = format!(
            "The land wants {enemies} enemies but has {spawns} spawn points{covered}. Paint more on `Spawns`, or lower the count."
        );
        findings.push(Finding::error("template.count", message).layer("Spawns"));
    }
}

/// Explains why a count of markers is lower than what was painted, if it is.
fn covered_note(covered: usize) -> String {
    match covered {
        0 => String::new(),
        _ => format!(", not counting {covered} under solid objects"),
    }
}
