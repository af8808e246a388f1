//! Who may read and write a file that is being made.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

/// The owner, group and mode of a file. On Windows it holds nothing: a file there has its folder's rights.
#[derive(Clone, Debug)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum Access {
    /// That of another file, such as the save that it replaces or copies.
    Like(fs::Metadata),
    OwnerOnly,
}

impl Access {
    /// That of the file at `path`, if there is one.
    pub fn of(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().map(Self::Like)
    }
}

#[cfg(unix)]
impl Access {
    /// Makes an empty file at `path`, which at no moment is open to more people than this allows.
    pub fn create(&self, path: &Path) -> io::Result<File> {
        use std::os::unix::fs::OpenOptionsExt;

        let mut options = File::options();
        options.write(true).create(true).truncate(true).mode(0o600);
        let file = options.open(path)?;
        self.give_to(&file, path)?;
        Ok(file)
    }

    /// Changes `file`, which was opened as `path`.
    pub fn give_to(&self, file: &File, path: &Path) -> io::Result<()> {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
        const GROUP_BITS: u32 = 0o070;

        let Self::Like(model) = self else {
            return Ok(());
        };
        let current = file.metadata()?;
        // Root must not hand the save's owner some other file, to which they have put a link here.
        let named = path.symlink_metadata()?;
        let is_link = named.dev() != current.dev() || named.ino() != current.ino();
        if is_link || current.nlink() > 1 {
            return Ok(());
        }
        let mut mode = model.mode() & 0o777;
        if current.gid() != model.gid() && fchown(file, None, Some(model.gid())).is_err() {
            // The file stays in another group, which gets only what everyone has.
            mode &= !GROUP_BITS | (mode << 3);
        }
        if current.mode() & 0o777 != mode {
            file.set_permissions(fs::Permissions::from_mode(mode))?;
        }
        if current.uid() != model.uid() {
            // Only root can do this, and a server must still own a save that root has edited.
            _ = fchown(file, Some(model.uid()), None);
        }
        Ok(())
    }
}

#[cfg(not(unix))]
impl Access {
    pub fn create(&self, path: &Path) -> io::Result<File> {
        File::create(path)
    }

    pub fn give_to(&self, _: &File, _: &Path) -> io::Result<()> {
        Ok(())
    }
}
