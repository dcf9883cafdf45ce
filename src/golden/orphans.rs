//! Finds goldens that no puzzle has any more.

use std::collections::HashSet;
use std::path::PathBuf;

use walkdir::{DirEntry, WalkDir};

use crate::batch::{Source, is_clutter, is_paperwork, resolved};
use crate::config::Settings;

/// The `.txt` files among the goldens that are neither one of `sources` nor the golden of one.
pub fn orphans(sources: &[Source], settings: &Settings) -> Vec<PathBuf> {
    let (folder, other_results) = (&settings.expected, settings.result_folders().map(resolved));
    // A folder with the whole project in it holds solution files that never were goldens.
    if resolved(&settings.project).starts_with(resolved(folder)) {
        return Vec::new();
    }
    let is_elsewhere = |entry: &DirEntry| entry.file_type().is_dir() && other_results.contains(&resolved(entry.path()));
    let goldens = sources.iter().filter_map(|source| Some(folder.join(source.solution()?)));
    let wanted: HashSet<PathBuf> = goldens.chain(sources.iter().map(|source| source.path.clone())).collect();
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let files = walk.filter_entry(|entry| !is_clutter(entry.file_name()) && !is_elsewhere(entry)).flatten();
    let mut orphans: Vec<PathBuf> = files
        .filter(|entry| entry.file_type().is_file() && !is_paperwork(entry.file_name()))
        .map(DirEntry::into_path)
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
