//! Reads the files of a batch, and lists its puzzles.

use super::Source;
use crate::config::Settings;
use crate::input::{self, ParseError, PuzzleFile};
use crate::output::solution::Entry;
use crate::output::{Notation, Run};
use crate::puzzle::Puzzle;
use crate::support::ordered;

/// A source and what it holds.
#[derive(Debug)]
pub struct Loaded<'a> {
    pub source: &'a Source,
    pub content: Result<PuzzleFile, ParseError>,
}

/// Reads everything first: boards are small, and the solver plans its tables by what is waiting.
pub fn load<'a>(sources: impl IntoIterator<Item = &'a Source>, settings: &Settings) -> Vec<Loaded<'a>> {
    let sources: Vec<&Source> = sources.into_iter().collect();
    ordered::map(&sources, settings.jobs, |&source| {
        let text = match &source.fault {
            Some(fault) => Err(fault.clone()),
            None if source.is_stdin() => input::read_stream(std::io::stdin().lock()),
            None => input::read_text(&source.path),
        };
        Loaded { source, content: text.and_then(|text| input::read_puzzles(&text, &settings.goal)) }
    })
}

/// One puzzle of a file, or a whole file that is invalid.
#[derive(Debug, Clone, Copy)]
pub struct Item<'a> {
    pub file: &'a Loaded<'a>,
    /// From 1.
    pub number: usize,
}

pub fn items<'a>(files: &'a [Loaded<'a>]) -> Vec<Item<'a>> {
    files.iter().flat_map(|file| (1..=file.item_count()).map(move |number| Item { file, number })).collect()
}

impl Loaded<'_> {
    pub fn item_count(&self) -> usize {
        self.content.as_ref().map_or(1, |file| file.puzzles.len())
    }
}

impl<'a> Item<'a> {
    pub fn puzzle(self) -> Result<&'a Puzzle, &'a ParseError> {
        self.file.content.as_ref().map(|file| &file.puzzles[self.number - 1])
    }

    pub fn is_first(self) -> bool {
        self.number == 1
    }

    pub fn is_last(self) -> bool {
        self.number == self.file.item_count()
    }

    /// The number, if the file holds several puzzles.
    pub fn number_among_several(self) -> Option<usize> {
        (self.file.item_count() > 1).then_some(self.number)
    }

    /// The item's part of its solution file.
    pub fn entry(self, runs: &[Run], notation: Notation) -> Entry {
        self.puzzle()
            .map_or_else(Entry::invalid, |puzzle| Entry::new(puzzle, self.number_among_several(), runs, notation))
    }

    /// The file's name for a terminal, with the puzzle's number if it needs one.
    pub fn title(self) -> String {
        let name = self.file.source.title();
        self.number_among_several().map_or(name.clone(), |number| format!("{name}, puzzle {number}"))
    }
}
