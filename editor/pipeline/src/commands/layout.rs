//! `lands layout --png`.

use crate::{
    Error, Island, Pipeline, files, formats::catalog::Catalog, scaffold, worker::inspect::Task,
};
use driftlands::rules::{Cell, LandInstance};
use image::{Rgba, RgbaImage, imageops};
use std::path::Path;

const SIDE_PIXELS: u32 = 4096;
const SEA: Rgba<u8> = Rgba([31, 95, 174, 255]);
const OUTLINE: Rgba<u8> = Rgba([14, 22, 44, 255]);
const ENEMY: [u8; 3] = [255, 60, 60];

/// The name and colour of each band, by its index, in pictures and in the editor's overlay.
pub const BAND_COLOURS: [(&str, [u8; 3]); 6] = [
    ("yellow", [255, 210, 63]),
    ("green", [94, 224, 106]),
    ("violet", [182, 121, 255]),
    ("orange", [255, 145, 64]),
    ("pink", [255, 127, 200]),
    ("blue", [108, 140, 255]),
];

impl Pipeline<'_> {
    /// Writes a PNG of the land `id` with `instance` on it: a disc for a node and a dot for scatter, in
    /// their band's colour of [`BAND_COLOURS`], and a red diamond for an enemy.
    ///
    /// # Errors
    /// If it is cancelled, the land cannot be read or the file cannot be written.
    pub fn draw_layout(
        &mut self,
        id: &str,
        instance: &LandInstance,
        path: &Path,
    ) -> Result<(), Error> {
        let (config, sources) = self.read_sources()?;
        let (island, mut answer) = (Island::named(id, &sources)?, None);
        self.inspect(
            vec![island],
            Task::Picture(SIDE_PIXELS),
            (&config.bands, &Catalog::scan(&self.root).0),
            |_, inspection| {
                answer = Some(inspection);
                Ok(())
            },
        )?;
        let answer = answer.unwrap_or_default();
        let stored = sources
            .lands
            .get(id)
            .and_then(|land| land.cells.as_ref())
            .filter(|_| answer.cells.is_none());
        let (Ok(land), Some(cells)) = (image::load_from_memory(&answer.output), stored) else {
            let stale = || {
                Error::Refused(format!(
                    "The cells.json of `{id}` is stale. Run `lands export {id}`."
                ))
            };
            return Err(if answer.findings.is_empty() {
                stale()
            } else {
                Error::Findings(answer.findings)
            });
        };
        let (low, high) = (cells.drawn().low(), cells.drawn().high());
        let scale = land.width() / (high.x.abs_diff(low.x) + 1);
        let mut picture =
            RgbaImage::from_pixel(land.width() + 2 * scale, land.height() + 2 * scale, SEA);
        imageops::overlay(&mut picture, &land.into_rgba8(), scale.into(), scale.into());

        let mut mark = |cell: Cell,
                        radius: f32,
                        distance: fn(f32, f32) -> f32,
                        [red, green, blue]: [u8; 3]| {
            let (left, top) = (
                (cell.x.abs_diff(low.x) + 1) * scale,
                (cell.y.abs_diff(high.y) + 1) * scale,
            );
            for (x, y) in (0..scale * scale).map(|i| (i % scale, i / scale)) {
                let [dx, dy] = [x, y].map(|at| (at as f32 + 0.5) / scale as f32 - 0.5);
                if let Some(pixel) = picture
                    .get_pixel_mut_checked(left + x, top + y)
                    .filter(|_| distance(dx, dy) <= radius)
                {
                    *pixel = if distance(dx, dy) > radius - 0.08 {
                        OUTLINE
                    } else {
                        Rgba([red, green, blue, 255])
                    };
                }
            }
        };
        for (picks, radius) in [(&instance.scatter, 0.22), (&instance.nodes, 0.48)] {
            picks.iter().for_each(|pick| {
                mark(
                    pick.cell,
                    radius,
                    f32::hypot,
                    BAND_COLOURS[pick.band as usize % BAND_COLOURS.len()].1,
                )
            });
        }
        instance
            .enemies
            .iter()
            .for_each(|enemy| mark(enemy.cell, 0.52, |x, y| x.abs() + y.abs(), ENEMY));
        files::write(path, &scaffold::png(&picture))
    }
}
