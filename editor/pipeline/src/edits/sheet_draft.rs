//! [`SheetDraft`]: a sheet that is being set up, from opening its files to writing them.

use super::transaction::Transaction;
use crate::{
    Error, files,
    sheet_file::{self, Declared, refusal},
};
use driftlands_import::WangSheet;
use driftlands_terrain::{
    FILE_NAME,
    sheet::{self, Setup, SetupEditor},
};
use std::path::{Path, PathBuf};

/// Where a picture that cannot stay where it is gets a folder. Nothing there is shipped.
const ART_FOLDER: &str = "art";

/// A sheet that is being set up.
pub struct SheetDraft {
    /// The picture, and what has been set up in it.
    pub editor: SetupEditor,
    /// What there is to say about how it was opened.
    pub note: Option<String>,
    /// Where the picture is or will be, from the project's folder.
    png: PathBuf,
    /// The picture's file, if it has yet to be copied there.
    copy: Option<Vec<u8>>,
    /// What the `terrain.json` there held when it was opened.
    opened: Option<Vec<u8>>,
}

impl SheetDraft {
    /// Opens a PNG, or a `.tsx` of Tiled, for the project in `root`. It is `None` for a PNG whose
    /// `terrain.json` has tile numbers, which needs no setting up.
    pub fn open(root: &Path, file: &Path) -> Result<Option<Self>, Error> {
        let mut wang = None;
        if files::extension(&file.to_string_lossy()) == "tsx" {
            let unusable = |cause| refusal(file, &format!("It cannot be a sheet: {cause}."));
            wang = Some(WangSheet::read(file).map_err(unusable)?);
        }
        let source = wang.as_ref().map_or(file, |wang| &wang.picture);
        let image = sheet_file::read_png(source)?;
        let (mut setup, has_room) = match sheet_file::declared_beside(source)? {
            Declared::Nothing => (None, true),
            Declared::TileNumbers(_) if wang.is_none() => return Ok(None),
            Declared::Setup(setup) if source.file_name() == Some(setup.picture.as_ref()) => {
                (Some(setup), true)
            }
            _ => (None, false),
        };
        let mut copy = None;
        let png = match place_in_project(root, source).filter(|_| has_room) {
            Some(png) => png,
            None => {
                let bytes = files::read(source).map_err(Error::file(source))?;
                let png = place_for_copy(root, source, &bytes);
                if let Declared::Setup(earlier) = sheet_file::declared_beside(&root.join(&png))? {
                    setup = Some(earlier);
                }
                copy = Some(bytes);
                png
            }
        };

        let picture = sheet_file::picture(&image);
        let name = png.file_name().unwrap_or_default().to_string_lossy();
        let is_new = setup.is_none();
        let mut setup = setup.unwrap_or_else(|| Setup::new(&name));
        setup.picture = name.into_owned();
        let mut note = None;
        if let Some(wang) = wang.filter(|_| is_new) {
            setup.grid = wang.grid;
            let unused = setup.take_wang_tiles(&wang.tiles(wang.grid.size(&picture)), &picture);
            if !unused.is_empty() {
                let names = unused.join(", ");
                note = Some(format!(
                    "These have too few corner tiles for a brush: {names}."
                ));
            }
        }
        Ok(Some(Self {
            editor: SetupEditor::new(picture, setup),
            note,
            opened: files::read(&root.join(png.with_file_name(FILE_NAME))).ok(),
            png,
            copy,
        }))
    }

    /// Where the picture is once the draft has been saved, from the project's folder.
    pub fn png(&self) -> &Path {
        &self.png
    }

    /// Writes its `terrain.json`, if a land with tiles of `tile_pixels` can be painted with it.
    pub fn prepare_save(&self, root: &Path, tile_pixels: u32) -> Result<Transaction, Error> {
        let setup = self.editor.setup();
        sheet::compose(setup, self.editor.picture(), tile_pixels).map_err(Error::Refused)?;
        let file = self.png.with_file_name(FILE_NAME);
        if files::read(&root.join(&file)).ok() != self.opened {
            let problem = "It has been changed since the sheet was opened, and that change would be lost. Open the sheet again.";
            return Err(refusal(&file, problem));
        }
        let mut transaction = Transaction::default();
        if let Some(bytes) = &self.copy {
            transaction.add(&self.png, bytes.clone());
        }
        transaction.add_definition(file, setup);
        Ok(transaction)
    }
}

/// The path of `png` from `root`, if it is in the project and out of `data/`.
fn place_in_project(root: &Path, png: &Path) -> Option<PathBuf> {
    let png = png.canonicalize().ok()?;
    let inside = png.strip_prefix(root.join(".").canonicalize().ok()?).ok()?;
    (!inside.starts_with("data")).then(|| inside.to_owned())
}

/// In a folder that is free, or that has this very picture from an earlier time.
fn place_for_copy(root: &Path, source: &Path, bytes: &[u8]) -> PathBuf {
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    let name = source.file_name().unwrap_or_default();
    let mut folder = Path::new(ART_FOLDER).join(&*stem);
    for number in 2_u32.. {
        let png = root.join(&folder).join(name);
        let is_same = files::read(&png).is_ok_and(|there| there == bytes)
            && matches!(sheet_file::declared_beside(&png), Ok(Declared::Setup(_)));
        if is_same || !root.join(&folder).exists() {
            break;
        }
        folder.set_file_name(format!("{stem}_{number}"));
    }
    folder.join(name)
}
