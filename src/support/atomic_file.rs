//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};

/// Begins the name of every temporary file. The dot hides it from searches for puzzles.
pub const TEMPORARY_PREFIX: &str = ".tilesolve-";

/// The temporary files being written, for an interrupt to remove.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    super::lock(&UNFINISHED)
}

/// Removes every unfinished file and ends the process. The lock stays held, so none can begin.
pub fn abandon_all_and_exit(code: i32) -> ! {
    let paths = unfinished();
    for path in paths.iter() {
        let _ = fs::remove_file(path);
    }
    std::process::exit(code)
}

/// A file written under a temporary name. Dropped without a commit, it leaves the old file alone.
pub struct AtomicFile {
    file: File,
    temporary: Temporary,
    target: PathBuf,
}

struct Temporary {
    path: PathBuf,
    renamed: bool,
}

impl AtomicFile {
    /// Begins to replace `target`, making its folder if need be.
    pub fn create(target: &Path) -> io::Result<Self> {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        // A rename would destroy a device or a pipe, such as /dev/stdout, instead of writing to it.
        if fs::metadata(target).is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        let folder = target.parent().unwrap_or(Path::new(""));
        let mut unfinished = unfinished();
        let mut folder_made = false;
        loop {
            let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
            let path = folder.join(format!("{TEMPORARY_PREFIX}{}-{serial}.tmp", std::process::id()));
            match File::create_new(&path) {
                Ok(file) => {
                    unfinished.push(path.clone());
                    let temporary = Temporary { path, renamed: false };
                    return Ok(Self { file, temporary, target: target.to_owned() });
                }
                // Another machine that shares the folder may have the same process number.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) if error.kind() == io::ErrorKind::NotFound && !folder_made => {
                    fs::create_dir_all(folder)?;
                    folder_made = true;
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Puts the new file in place.
    pub fn commit(self) -> io::Result<()> {
        let Self { file, mut temporary, target } = self;
        drop(file);
        fs::rename(&temporary.path, target)?;
        temporary.renamed = true;
        Ok(())
    }

    /// Puts the new file in place so that it also survives a power cut, which is much slower.
    pub fn commit_durably(self) -> io::Result<()> {
        self.file.sync_all()?;
        self.commit()
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        if !self.renamed {
            let _ = fs::remove_file(&self.path);
        }
        unfinished().retain(|path| *path != self.path);
    }
}

/// A write that failed.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {path}: {cause}; check that its folder is writable and the disk has room")]
pub struct WriteError {
    path: String,
    cause: io::Error,
}

impl WriteError {
    pub fn new(path: &Path, cause: io::Error) -> Self {
        Self { path: super::text::shown(path), cause }
    }
}

/// Replaces `target` with `contents`.
pub fn replace(target: &Path, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
    let write = |mut file: AtomicFile| file.write_all(contents.as_ref()).and_then(|()| file.commit());
    AtomicFile::create(target).and_then(write).map_err(|cause| WriteError::new(target, cause))
}

/// An optional file that is written piece by piece, and reports its first failure at the end.
pub struct Stream(Option<(PathBuf, io::Result<AtomicFile>)>);

impl Stream {
    pub fn open(target: Option<PathBuf>) -> Result<Self, WriteError> {
        let Some(target) = target else { return Ok(Self(None)) };
        let file = AtomicFile::create(&target).map_err(|cause| WriteError::new(&target, cause))?;
        Ok(Self(Some((target, Ok(file)))))
    }

    pub fn write(&mut self, text: impl FnOnce() -> String) {
        if let Some((_, state)) = &mut self.0
            && let Ok(file) = state
            && let Err(cause) = file.write_all(text().as_bytes())
        {
            *state = Err(cause);
        }
    }

    pub fn commit(self) -> Result<(), WriteError> {
        let Some((target, state)) = self.0 else { return Ok(()) };
        state.and_then(AtomicFile::commit).map_err(|cause| WriteError::new(&target, cause))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abandoned_write_leaves_only_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("deep/a.txt");
        replace(&target, "old").unwrap();
        AtomicFile::create(&target).unwrap().write_all(b"half").unwrap();
        assert_eq!(fs::read_to_string(&target).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path().join("deep")).unwrap().count(), 1);
    }
}
