//! The temporary folder in which a program is run. It is removed however the run ends.

use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::support::temporary::Temporary;

pub struct Scratch {
    root: PathBuf,
    _owner: Temporary,
}

/// Lets this user, and no other, do anything with a file.
fn keep_private(_path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(_path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let owner = Temporary::create(&std::path::absolute(std::env::temp_dir())?)?;
        let root = owner.scratch_folder()?;
        keep_private(&root)?;
        Ok(Self { root, _owner: owner })
    }

    /// A folder within it, which is made if need be.
    pub fn folder(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.root.join(name);
        fs::create_dir_all(&folder).map(|()| folder)
    }

    /// The same, with nothing in it from an earlier run.
    pub fn empty_folder(&self, name: &str) -> io::Result<PathBuf> {
        self.unlock(&self.root.join(name));
        let _ = fs::remove_dir_all(self.root.join(name));
        self.folder(name)
    }

    /// Writes a file, which may then be run. `name` may come from an archive, so only its plain parts are used.
    pub fn write(&self, folder: &str, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        let plain = Path::new(name).components().filter(|part| matches!(part, Component::Normal(_)));
        let path = self.root.join(folder).join(plain.collect::<PathBuf>());
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        fs::write(&path, bytes).and_then(|()| keep_private(&path)).map(|()| path)
    }

    /// An empty file for a program's output, outside the folders that a sandbox shows.
    pub(super) fn stream(&self, name: &str) -> io::Result<File> {
        let _ = fs::remove_file(self.root.join(name));
        File::options().read(true).append(true).create_new(true).open(self.root.join(name))
    }

    /// The room that its files take, or anything above `most`. A folder that cannot be read may hide any amount.
    pub(super) fn bytes(&self, most: u64) -> u64 {
        const BLOCK: u64 = 16 * 1024;
        let mut total = 0_u64;
        for entry in WalkDir::new(&self.root) {
            let size = match entry.and_then(|entry| entry.metadata()) {
                Ok(file) => file.len().max(BLOCK),
                Err(error) if error.io_error().is_some_and(|it| it.kind() == io::ErrorKind::NotFound) => 0,
                Err(_) => u64::MAX / 2,
            };
            total = total.saturating_add(size);
            if total > most {
                break;
            }
        }
        total.min(most.saturating_add(1))
    }

    /// A program may have taken away our right to empty a folder.
    fn unlock(&self, folder: &Path) {
        let mut pending = vec![folder.to_owned()];
        while let Some(folder) = pending.pop() {
            if folder.symlink_metadata().is_ok_and(|it| it.is_dir()) && keep_private(&folder).is_ok() {
                pending.extend(folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()));
            }
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.unlock(&self.root);
    }
}
