//! Running git in a project.

use crate::{Error, files};
use std::{
    collections::BTreeMap,
    env,
    path::{Path, PathBuf},
    process::{Command, Output},
};

/// The id of each file's contents, by its path from the project's folder.
pub type Files = BTreeMap<String, String>;

/// The repository that a project is in. Paths start at the project's folder.
pub struct Git {
    root: PathBuf,
}

impl Git {
    pub fn open(root: &Path) -> Result<Self, Error> {
        // Outside a repository no program is started: on macOS, a missing git opens a dialog.
        // The real path, because the ancestors of `checkout/../game` include the checkout.
        let folder = root.canonicalize().map_err(Error::file(root))?;
        if !folder.ancestors().any(|above| above.join(".git").exists()) {
            let message = format!("{} is in no git repository.", folder.display());
            return Err(Error::Refused(message));
        }
        let root = root.to_owned();
        Ok(Self { root })
    }

    /// Makes a repository in `root`.
    pub fn init(root: &Path) -> Result<Self, Error> {
        let root = root.to_owned();
        let git = Self { root };
        git.run(&["init", "--quiet"])?;
        Ok(git)
    }

    fn output(&self, arguments: &[&str]) -> Result<Output, Error> {
        let mut git = Command::new("git");
        let ran = git.args(arguments).current_dir(&self.root).output();
        ran.map_err(|cause| Error::Refused(format!("git cannot be started: {cause}.")))
    }

    /// What git prints, if it succeeds.
    pub fn run(&self, arguments: &[&str]) -> Result<Vec<u8>, Error> {
        let ran = self.output(arguments)?;
        if ran.status.success() {
            return Ok(ran.stdout);
        }
        let cause = String::from_utf8_lossy(&ran.stderr);
        let cause = cause.lines().next().unwrap_or_default();
        let message = format!("`git {}` failed: {cause}", arguments[0]);
        Err(Error::Refused(message))
    }

    /// As [`run`](Self::run), without the end of the last line.
    pub fn text(&self, arguments: &[&str]) -> Result<String, Error> {
        let bytes = self.run(arguments)?;
        let text = String::from_utf8_lossy(&bytes);
        Ok(text.trim_end_matches(['\r', '\n']).to_owned())
    }

    /// The id of the commit `revision`, if there is one.
    pub fn commit(&self, revision: &str) -> Option<String> {
        let arguments = ["rev-parse", "--quiet", "--verify", "--end-of-options"];
        self.text(&[&arguments[..], &[revision]].concat()).ok()
    }

    /// The files under `data/` in the commit `revision`.
    pub fn files_of(&self, revision: &str) -> Result<Files, Error> {
        let list = self.text(&["ls-tree", "-r", "-z", "--end-of-options", revision, "data"])?;
        let mut files = Files::new();
        for (path, [_, _, id]) in entries(&list) {
            files.insert(path.to_owned(), id.to_owned());
        }
        Ok(files)
    }

    /// The index's four stages: the files with no conflict, and then the common, our and their
    /// versions of those with one. It covers the whole repository.
    pub fn stages(&self) -> Result<[Files; 4], Error> {
        let list = self.text(&["ls-files", "--stage", "-z", "--", ":/"])?;
        let mut stages: [Files; 4] = Default::default();
        for (path, [_, id, stage]) in entries(&list) {
            if let Some(files) = stage.parse().ok().and_then(|at: usize| stages.get_mut(at)) {
                files.insert(path.to_owned(), id.to_owned());
            }
        }
        Ok(stages)
    }

    /// The contents `id` as a checkout would write them to `path`, such as from Git LFS.
    pub fn checked_out(&self, id: &str, path: &str) -> Result<Vec<u8>, Error> {
        let prefix = self.text(&["rev-parse", "--show-prefix"])?;
        let path = format!("--path={prefix}{path}");
        self.run(&["cat-file", "--filters", &path, id])
    }

    /// Git's own merge by lines of the common, our and their text, and whether it has no conflict.
    pub fn merge_lines(&self, texts: [&[u8]; 3], flags: &[&str]) -> Result<(Vec<u8>, bool), Error> {
        let folder = tempfile::tempdir().map_err(Error::file(env::temp_dir()))?;
        let paths = ["base", "ours", "theirs"].map(|name| folder.path().join(name));
        for (path, text) in paths.iter().zip(texts) {
            files::write(path, text)?;
        }
        let [base, ours, theirs] = paths.each_ref().map(|path| path.to_string_lossy());
        let command = ["-c", "merge.conflictStyle=merge", "merge-file", "--stdout"];
        let labels = ["-L", "ours", "-L", "base", "-L", "theirs"];
        let ran =
            self.output(&[&command[..], flags, &labels, &[&ours, &base, &theirs]].concat())?;
        Ok((ran.stdout, ran.status.success()))
    }
}

/// Takes apart a list whose entries are three words, a tab and a path.
fn entries(list: &str) -> impl Iterator<Item = (&str, [&str; 3])> {
    list.split_terminator('\0').filter_map(|entry| {
        let (words, path) = entry.split_once('\t')?;
        Some((path, Vec::from_iter(words.split(' ')).try_into().ok()?))
    })
}
