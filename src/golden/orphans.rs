//! Finds goldens that no puzzle has any more.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::batch::{Source, is_clutter, is_paperwork};

/// The `.txt` files in `folder` that are neither one of `sources` nor the golden of one.
pub fn orphans(folder: &Path, sources: &[Source]) -> Vec<PathBuf> {
    let goldens = sources.iter().filter_map(|source| Some(folder.join(source.solution()?)));
    let wanted: HashSet<PathBuf> = goldens.chain(sources.iter().map(|source| source.path.clone())).collect();
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let files = walk.filter_entry(|entry| !is_clutter(entry.file_name())).flatten();
    let mut orphans: Vec<PathBuf> = files
        .filter(|entry| entry.file_type().is_file() && !is_paperwork(entry.file_name()))
        .map(walkdir::DirEntry::into_path)
        .filter(|path| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt")) && !wanted.contains(path)
        })
        .collect();
    if !orphans.is_empty() {
        // Where letter case is ignored, a golden may be found under another spelling.
        let real: HashSet<PathBuf> = wanted.iter().filter_map(|path| path.canonicalize().ok()).collect();
        orphans.retain(|path| !path.canonicalize().is_ok_and(|path| real.contains(&path)));
    }
    orphans
}
