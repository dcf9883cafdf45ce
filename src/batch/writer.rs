//! Streams the entries of a batch into solution files.

use std::io::Write;
use std::path::Path;

use super::Item;
use crate::support::atomic_file::{AtomicFile, WriteError};

pub struct SolutionWriter<'a> {
    folder: &'a Path,
    /// The file in progress. After a failed write there is none, and its other entries are dropped.
    open: Option<AtomicFile>,
    pub written: usize,
}

impl<'a> SolutionWriter<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, open: None, written: 0 }
    }

    /// Appends an item's text to its file, which takes the old one's place after its last item.
    pub fn write(&mut self, item: Item, text: &str) -> Result<(), WriteError> {
        let Some(relative) = item.file.source.solution() else { return Ok(()) };
        let path = self.folder.join(relative);
        self.append(item, &path, text).map_err(|cause| WriteError::new(&path, cause))
    }

    fn append(&mut self, item: Item, path: &Path, text: &str) -> std::io::Result<()> {
        let open = if item.is_first() { Some(AtomicFile::create(path)?) } else { self.open.take() };
        let Some(mut file) = open else { return Ok(()) };
        file.write_all(text.as_bytes())?;
        if item.is_last() {
            file.commit()?;
            self.written += 1;
        } else {
            self.open = Some(file);
        }
        Ok(())
    }
}
