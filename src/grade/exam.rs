//! The puzzles to be marked and their keys, each solved once.

use crate::batch::Item;
use crate::output::Run;
use crate::puzzle::Puzzle;
use crate::search::Solver;
use crate::support::text::slashed;
use crate::verdict::Key;

#[derive(Debug, Default)]
pub struct Exam {
    pub sheets: Vec<Sheet>,
    pub questions: Vec<Question>,
}

/// One puzzle file.
#[derive(Debug)]
pub struct Sheet {
    /// Its path within the puzzle folder, without an extension.
    pub stem: String,
    pub puzzles: Vec<Puzzle>,
    pub questions: std::ops::Range<usize>,
}

/// One puzzle under one algorithm.
#[derive(Debug)]
pub struct Question {
    /// The puzzle's place in its file, from 0.
    pub part: usize,
    /// The file's path within the puzzle folder.
    pub file: String,
    is_one_of_several: bool,
    /// How many earlier questions on this puzzle use the same method.
    pub nth: usize,
    pub key: Key,
}

impl Exam {
    /// Adds the next item of a batch. A run that a limit stopped gives no question.
    pub fn add(&mut self, item: Item, runs: &[Run], solver: &Solver) {
        let source = item.file.source;
        let relative = source.relative.as_deref().unwrap_or(&source.path);
        if item.is_first() {
            // An invalid file keeps its name, so that its answers are not taken for another's.
            let next = self.questions.len();
            self.sheets.push(Sheet {
                stem: slashed(&relative.with_extension("")),
                puzzles: Vec::new(),
                questions: next..next,
            });
        }
        let (Ok(puzzle), Some(sheet)) = (item.puzzle(), self.sheets.last_mut()) else { return };
        for (index, run) in runs.iter().enumerate() {
            let method = run.algorithm.method();
            let nth = runs[..index].iter().filter(|earlier| earlier.algorithm.method() == method).count();
            let key = Key::new(puzzle, run.algorithm, &run.outcome, solver);
            self.questions.extend(key.map(|key| Question {
                part: item.number - 1,
                file: slashed(relative),
                is_one_of_several: item.number_among_several().is_some(),
                nth,
                key,
            }));
        }
        sheet.puzzles.push(puzzle.clone());
        sheet.questions.end = self.questions.len();
    }
}

impl Question {
    /// `file`, and `#N` if it holds several puzzles.
    pub fn name_within(&self, file: &str) -> String {
        if self.is_one_of_several { format!("{file}#{}", self.part + 1) } else { file.to_owned() }
    }

    pub fn puzzle(&self) -> String {
        self.name_within(&self.file)
    }

    /// The puzzle and the method, with a number if the method has been used before.
    pub fn title(&self) -> String {
        let title = format!("{} {}", self.puzzle(), self.key.algorithm.method());
        if self.nth == 0 { title } else { format!("{title} {}", self.nth + 1) }
    }
}
