//! Rewrites one golden, if it has changed.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Scope;
use super::compare::by_text;
use super::reader::GoldenReader;
use crate::batch::holds_a_solution;
use crate::output::solution::{Entry, Section};
use crate::search::Method;
use crate::support::atomic_file::{AtomicFile, WriteError};
use crate::support::text::shown;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blessed {
    Unchanged,
    Created,
    Updated,
}

#[derive(Debug, thiserror::Error)]
pub enum BlessError {
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("{0} is for another puzzle, goal or notation, so its other sections are stale; bless it without -a")]
    Stale(String),
    #[error("{0} is not one of our solution files, so its other answers cannot be kept; bless it without -a")]
    Foreign(String),
}

/// A golden being rewritten one puzzle at a time. Dropped unfinished, it leaves the old one alone.
pub struct Blessing {
    path: PathBuf,
    old: Option<GoldenReader>,
    new: AtomicFile,
    result: Blessed,
    is_empty: bool,
}

impl Blessing {
    pub fn open(path: &Path, scope: Scope) -> Result<Self, BlessError> {
        if matches!(scope, Scope::Only(_))
            && path.metadata().is_ok_and(|found| found.len() > 0)
            && !holds_a_solution(path)
        {
            return Err(BlessError::Foreign(shown(path)));
        }
        let open = || -> io::Result<Self> {
            // A golden that cannot be read has nothing worth keeping.
            let old = GoldenReader::open(path).unwrap_or(None);
            let result = if old.is_some() { Blessed::Unchanged } else { Blessed::Created };
            Ok(Self { path: path.to_owned(), old, new: AtomicFile::create(path)?, result, is_empty: true })
        };
        Ok(open().map_err(|cause| WriteError::new(path, cause))?)
    }

    /// Adds the next puzzle. Sections outside `scope` are kept, and new ones join them in `order`.
    pub fn add(&mut self, mut fresh: Entry, scope: Scope, order: &[Method]) -> Result<(), BlessError> {
        let stored = self.next_stored()?;
        if stored.clone().is_none_or(|stored| !by_text(stored, &fresh, scope).is_empty()) {
            self.mark_changed();
        }
        let mut kept = stored.unwrap_or_default();
        kept.sections.retain(|section| !scope.covers(section));
        if !kept.sections.is_empty() {
            if kept.head != fresh.head {
                return Err(BlessError::Stale(shown(&self.path)));
            }
            kept.sections.append(&mut fresh.sections);
            fresh.sections = in_order(kept.sections, order);
        }
        let text = fresh.text(std::mem::take(&mut self.is_empty));
        Ok(self.new.write_all(text.as_bytes()).map_err(|cause| WriteError::new(&self.path, cause))?)
    }

    pub fn finish(mut self) -> Result<Blessed, BlessError> {
        if self.next_stored()?.is_some() {
            self.mark_changed();
        }
        // Windows cannot replace a file that is open.
        drop(self.old);
        if self.result != Blessed::Unchanged {
            self.new.commit_durably().map_err(|cause| WriteError::new(&self.path, cause))?;
        }
        Ok(self.result)
    }

    fn next_stored(&mut self) -> Result<Option<Entry>, WriteError> {
        self.old.as_mut().map_or(Ok(None), GoldenReader::entry).map_err(|cause| WriteError::new(&self.path, cause))
    }

    fn mark_changed(&mut self) {
        if self.result == Blessed::Unchanged {
            self.result = Blessed::Updated;
        }
    }
}

/// Gives the nth section of each method the nth place that the method has in `order`.
fn in_order(sections: Vec<Section>, order: &[Method]) -> Vec<Section> {
    let mut rest = sections;
    let mut sorted = Vec::new();
    for &method in order {
        sorted.extend(rest.iter().position(|section| section.method == method).map(|index| rest.remove(index)));
    }
    sorted.append(&mut rest);
    sorted
}
