//! Refuses, before any work, to write where something would be lost.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::paths::{Resolver, folded, resolved};
use super::{Discovery, discover};
use crate::config::Settings;
use crate::input::{self, GoalChoice};
use crate::output::solution::is_solution_file;
use crate::support::text::shown;

/// Which folder a run's solution files belong in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Solutions,
    Goldens,
}

#[derive(Debug, thiserror::Error)]
pub enum UnsafeDestination {
    #[error("{first} and {second} would share the solution file {target}; rename one of them")]
    Shared { first: String, second: String, target: String },
    #[error("{target} is a puzzle file and would be overwritten; choose another folder with {flag}")]
    Puzzle { target: String, flag: &'static str },
    #[error("{target} would be written among the puzzles; choose another folder with {flag}")]
    AmongPuzzles { target: String, flag: &'static str },
    #[error("{target} would be written among the goldens; choose another --output, or use `check --bless`")]
    Golden { target: String },
    #[error("{target} is an input and would be overwritten; choose another file")]
    Input { target: String },
    #[error("{folder} is a file, not a folder; choose another with {flag}")]
    NotAFolder { folder: String, flag: &'static str },
}

pub fn check_destinations(
    found: &Discovery,
    settings: &Settings,
    destination: Destination,
) -> Result<(), UnsafeDestination> {
    let (folder, flag) = match destination {
        Destination::Solutions => (&settings.output, "--output"),
        Destination::Goldens => (&settings.expected, "--expected"),
    };
    if folder.exists() && !folder.is_dir() {
        return Err(UnsafeDestination::NotAFolder { folder: shown(folder), flag });
    }
    let mut resolver = Resolver::default();
    let mut inputs = HashMap::new();
    for source in &found.sources {
        inputs.insert(folded(&resolver.locate(&source.path)), source);
        if source.path.is_symlink() {
            inputs.insert(folded(&resolved(&source.path)), source);
        }
    }
    let (real_folder, goldens) = (resolved(folder), resolved(&settings.expected));
    // A folder of results inside another folder is left out when that one is searched.
    let is_fenced_within = |outer: &Path| real_folder.starts_with(outer) && real_folder != outer;
    let mut claimed = HashMap::new();
    for source in &found.sources {
        let Some(relative) = source.solution() else { continue };
        let path = folder.join(relative);
        let (place, target) = (resolver.locate(&path), || shown(&path));
        if let Some(first) = claimed.insert(folded(&place), source) {
            return Err(UnsafeDestination::Shared {
                first: shown(&first.path),
                second: shown(&source.path),
                target: target(),
            });
        }
        let root = found.roots.iter().find(|root| place.starts_with(root));
        // A golden that someone else wrote may show a board, so there only the puzzle folders count.
        let may_be_a_puzzle = root.is_some() || destination == Destination::Solutions;
        if inputs.contains_key(&folded(&place)) || (may_be_a_puzzle && holds_a_puzzle(&place)) {
            return Err(UnsafeDestination::Puzzle { target: target(), flag });
        }
        if root.is_some_and(|root| !(is_fenced_within(root) && place.starts_with(&real_folder))) {
            return Err(UnsafeDestination::AmongPuzzles { target: target(), flag });
        }
        if destination == Destination::Solutions && place.starts_with(&goldens) {
            return Err(UnsafeDestination::Golden { target: target() });
        }
    }
    Ok(())
}

/// Refuses to bless a file from elsewhere into the golden of a configured puzzle of the same name.
pub fn check_goldens_are_their_own(found: &Discovery, settings: &Settings) -> Result<(), UnsafeDestination> {
    let configured = discover(&[], settings).sources;
    let owners: HashMap<_, _> =
        configured.iter().filter_map(|owner| Some((folded(&owner.solution()?), owner))).collect();
    for (source, name) in found.sources.iter().filter_map(|source| Some((source, source.solution()?))) {
        if let Some(owner) = owners.get(&folded(&name)).filter(|owner| resolved(&owner.path) != resolved(&source.path))
        {
            let (first, second, target) =
                (shown(&owner.path), shown(&source.path), shown(&settings.expected.join(name)));
            return Err(UnsafeDestination::Shared { first, second, target });
        }
    }
    Ok(())
}

/// Refuses a report file, such as JUnit XML, that would replace one of `inputs`, a puzzle or a golden.
pub fn check_report_file<'a>(
    file: Option<&Path>,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), UnsafeDestination> {
    let Some(file) = file.filter(|file| file.exists()) else { return Ok(()) };
    let name = |path: &Path| path.file_name().map(|name| folded(name.as_ref()));
    let is_named_alike = |input: &&PathBuf| input.is_symlink() || name(input) == name(file);
    let is_input = inputs.into_iter().filter(is_named_alike).any(|input| resolved(input) == resolved(file));
    let is_config = file.extension().is_some_and(|extension| extension == "toml");
    if is_input || is_config || holds_a_solution(file) || holds_a_puzzle(file) {
        return Err(UnsafeDestination::Input { target: shown(file) });
    }
    Ok(())
}

/// Refuses a folder of reports that a later run would take for puzzles or goldens.
pub fn check_report_folder(folder: &Path, found: &Discovery, settings: &Settings) -> Result<(), UnsafeDestination> {
    let (place, target, flag) = (resolved(folder), shown(folder), "--output");
    if folder.exists() && !folder.is_dir() {
        Err(UnsafeDestination::NotAFolder { folder: target, flag })
    } else if place.starts_with(resolved(&settings.expected)) {
        Err(UnsafeDestination::Golden { target })
    } else if found.roots.iter().any(|root| place.starts_with(root)) && !is_left_out(&place, settings) {
        Err(UnsafeDestination::AmongPuzzles { target, flag })
    } else {
        Ok(())
    }
}

fn is_left_out(place: &Path, settings: &Settings) -> bool {
    settings.result_folders().iter().any(|folder| place.starts_with(resolved(folder)))
}

/// Whether a file is a solution file, and so ours to replace or remove.
pub fn holds_a_solution(path: &Path) -> bool {
    // Enough for two of the largest boards, even in UTF-16.
    const HEAD: u64 = 32 * 1024;
    let mut bytes = Vec::with_capacity(HEAD as usize);
    path.is_file()
        && File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut bytes)).is_ok()
        && input::decode(bytes).is_ok_and(|text| is_solution_file(&text))
}

fn holds_a_puzzle(path: &Path) -> bool {
    !holds_a_solution(path)
        && input::read_text(path).is_ok_and(|text| input::read_puzzles(&text, &GoalChoice::default()).is_ok())
}
