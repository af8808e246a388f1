//! `world.*`: how home, its piers and the docked lands lie together.

use crate::{
    Cause, Cell, Finding, Mask, Sources, TemplateId,
    defs::{Cells, Config, Socket, paths},
    limits,
    mask::bounds,
};

/// A template where it would lie at one socket.
struct Docked<'a> {
    template: &'a TemplateId,
    drawn: &'a Mask,
    offset: Cell,
}

impl Docked<'_> {
    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.drawn.cells().map(|cell| cell + self.offset)
    }

    fn finding(&self, at: Cell, message: String) -> Finding {
        Finding::error("world.overlap", message)
            .template(self.template)
            .file(paths::prefab(self.template))
            .cell(at - self.offset)
    }
}

pub(super) fn check(config: &Config, home: &Cells, sources: &Sources, findings: &mut Vec<Finding>) {
    // Each land is compared with the union of each earlier socket's lands, so the cost is linear in lands.
    let mut earlier: Vec<(u8, Vec<Docked>, Mask)> = Vec::new();
    for (index, socket) in (0..).zip(config.sockets.iter().take(limits::SOCKETS)) {
        findings.extend(deposit(index, socket, home));
        if let Some(finding) = anchor(index, socket, home) {
            findings.push(finding);
            continue;
        }
        let lands = docked(index, socket, config, sources);
        for land in &lands {
            if let Some(at) = land.cells().find(|&cell| home.drawn().contains(cell)) {
                let message = format!(
                    "At socket {index}, `{}` would overlap home at {at}. Lengthen the pier or the land's jetty, or keep the land off this socket with a `sockets` list.",
                    land.template
                );
                findings.push(land.finding(at, message).cause(Cause::OverlapsHome));
            }
            for (other_index, others, union) in &earlier {
                let Some(at) = land.cells().find(|&cell| union.contains(cell)) else {
                    continue;
                };
                let Some(other) = others
                    .iter()
                    .find(|other| other.drawn.contains(at - other.offset))
                else {
                    continue;
                };
                let message = format!(
                    "`{}` at socket {index} would overlap `{}` at socket {other_index}, at {at}. Lengthen the piers, narrow a land, or keep them apart with `sockets` lists.",
                    land.template, other.template
                );
                let cause = Cause::OverlapsLand(other.template.to_string());
                findings.push(land.finding(at, message).cause(cause));
            }
        }
        let corners = lands.iter().flat_map(|land| {
            [
                land.drawn.low() + land.offset,
                land.drawn.high() + land.offset,
            ]
        });
        if let Some((low, high)) = bounds(corners) {
            let mut union = Mask::spanning(low, high);
            lands
                .iter()
                .flat_map(Docked::cells)
                .for_each(|cell| union.insert(cell));
            earlier.push((index, lands, union));
        }
    }
}

fn docked<'a>(
    index: u8,
    socket: &Socket,
    config: &'a Config,
    sources: &'a Sources,
) -> Vec<Docked<'a>> {
    let entries = config.pool.iter().filter(|entry| entry.allows(index));
    entries
        .filter_map(|entry| {
            let cells = sources.lands.get(&entry.template)?.cells.as_ref()?;
            // A dock far outside its land has its own finding, and would make the union huge.
            let (dock, low) = (
                cells.dock(socket.side.opposite())?.cell,
                cells.drawn().low(),
            );
            (dock.x.abs_diff(low.x).max(dock.y.abs_diff(low.y)) < limits::LAND_SIDE_CELLS)
                .then_some(())?;
            Some(Docked {
                template: &entry.template,
                drawn: cells.drawn(),
                offset: socket.offset_of(cells)?,
            })
        })
        .collect()
}

fn anchor(index: u8, socket: &Socket, home: &Cells) -> Option<Finding> {
    let is_end = |cell: Cell| {
        home.walkable.contains(cell) && !home.walkable.contains(cell.toward(socket.side))
    };
    (!socket.anchor.abreast(socket.side).into_iter().all(is_end)).then(|| {
        let message = format!(
            "The anchor {} of socket {index} is not the last walkable cell in the middle of a pier that points {}. Move it there; a pier's end is three cells wide.",
            socket.anchor, socket.side
        );
        Finding::error("world.anchor", message).file(paths::CONFIG).cell(socket.anchor)
    })
}

fn deposit(index: u8, socket: &Socket, home: &Cells) -> Option<Finding> {
    let problem = if !home.walkable.contains(socket.deposit) {
        "is not walkable home"
    } else if home.walkable.contains(socket.anchor)
        && !home
            .walkable
            .reachable_from(socket.anchor)
            .contains(socket.deposit)
    {
        "is cut off from its pier"
    } else {
        return None;
    };
    let message = format!(
        "The deposit point {} of socket {index} {problem}. Move it to open ground.",
        socket.deposit
    );
    Some(
        Finding::error("world.deposit", message)
            .file(paths::CONFIG)
            .cell(socket.deposit),
    )
}

#[cfg(test)]
mod tests {
    use crate::{Cause, Cell, Mask, harness::sample_sources};

    #[test]
    fn an_overlap_says_what_is_overlapped() {
        // `meadow` docks only in the east, and the other lands only in the north.
        let mut sources = sample_sources();
        let config = sources.config.as_mut().unwrap();
        config.sockets.truncate(2);
        for entry in &mut config.pool {
            let socket = if &*entry.template == "meadow" { 0 } else { 1 };
            entry.sockets = Some(vec![socket]);
        }
        // Its art reaches over home, and over the end of the north pier.
        let mut drawn = Vec::new();
        for y in -20..=20 {
            for x in -20..=20 {
                drawn.push(Cell::new(x, y));
            }
        }
        let meadow = sources.lands.get_mut("meadow").unwrap();
        meadow.cells.as_mut().unwrap().drawn = Some(Mask::from_cells(drawn.into_iter()).unwrap());

        let findings = sources.findings();

        let over_meadow = Cause::OverlapsLand("meadow".to_owned());
        let expected = [
            ("meadow", Cause::OverlapsHome),
            ("dunes", over_meadow.clone()),
            ("crag", over_meadow),
        ];
        assert_eq!(findings.len(), expected.len(), "{findings:#?}");
        for (finding, (template, cause)) in findings.iter().zip(expected) {
            assert_eq!(finding.rule, "world.overlap");
            assert_eq!(finding.template.as_deref(), Some(template));
            assert_eq!(finding.cause, Some(cause));
        }
    }
}
