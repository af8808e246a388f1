//! Where the project is.

use std::path::Path;

/// The project's folder, which is the editor's working folder.
pub fn project_root() -> &'static Path {
    Path::new(".")
}
