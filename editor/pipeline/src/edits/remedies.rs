//! The remedies of the `kind.*` rules that change files. The editor makes the others in its scene.

use crate::{
    Error, Island, Settings, Transaction, checks::kind_clips::ClipFitter, edits::declare,
    formats::catalog::Catalog,
};
use driftlands::rules::{
    Remedy,
    defs::{Cells, Config, Kind, KindProperty, paths},
};
use driftlands_project as project;
use std::path::Path;

/// Prepares `remedy`, which a finding of the project in `root` came with. Pass `open` to count the
/// objects of a scene that is not saved.
///
/// # Errors
/// If a file cannot be read, or the remedy is for an object, which only its scene can change.
pub fn prepare_remedy(
    root: &Path,
    remedy: &Remedy,
    open: Option<(&Island, &Cells)>,
) -> Result<Transaction, Error> {
    let mut transaction = Transaction::default();
    match remedy {
        Remedy::DeclareKinds => {
            let (declared, files) = declare::prepare(root, &[], open)?;
            if let Some((id, reason)) = declared.skipped.first_key_value()
                && files.is_empty()
            {
                let message = format!("`{id}` is not declared. {reason}");
                return Err(Error::Refused(message));
            }
            transaction = files;
        }
        Remedy::DeclareProperty {
            kind,
            name,
            value_type,
        } => {
            let file = paths::kind_definition(kind);
            let mut kind: Kind = project::read_definition(root, &file)?;
            let property = KindProperty::new(*value_type);
            kind.properties.entry(name.clone()).or_insert(property);
            transaction.add_definition(file, &kind);
        }
        Remedy::RenameEnemy { land, from, to } => {
            let (_, files) = Settings::prepare(root, land, |settings| {
                let enemies = &mut settings.template.enemies.kinds;
                for enemy in enemies.iter_mut().filter(|enemy| enemy.kind == *from) {
                    enemy.kind.clone_from(to);
                }
            })?;
            transaction = files;
        }
        Remedy::RenameNode { band, from, to } => {
            let mut config: Config = project::read_definition(root, paths::CONFIG)?;
            for band in config.bands.iter_mut().filter(|other| other.id == *band) {
                let mut nodes = band.nodes();
                for node in nodes.iter_mut().filter(|node| node.node == *from) {
                    node.node.clone_from(to);
                }
                band.set_nodes(&nodes);
            }
            transaction.add_config(root, &config);
        }
        Remedy::FitClips { kind } => {
            let file = paths::kind(kind);
            let (catalog, _) = Catalog::scan(root);
            let Some((prefab, _)) = ClipFitter::new(root, &catalog).fit(kind) else {
                let message = format!("{file} cannot be read. Open it and save it.");
                return Err(Error::Refused(message));
            };
            transaction.add(file, prefab.to_file().to_saved_text().into_bytes());
        }
        _ => return Err(Error::Refused("Mend the object in the editor.".into())),
    }
    Ok(transaction)
}
