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
    /// The file's path within the puzzle folder, and `#N` if it holds several puzzles.
    pub puzzle: String,
    /// The method's name, with a number if the method is used more than once.
    pub label: String,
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
        let name =
            slashed(relative) + &item.number_among_several().map(|number| format!("#{number}")).unwrap_or_default();
        for (index, run) in runs.iter().enumerate() {
            let method = run.algorithm.method();
            let nth = runs[..index].iter().filter(|earlier| earlier.algorithm.method() == method).count();
            let label = if nth == 0 { method.to_string() } else { format!("{method} {}", nth + 1) };
            let key = Key::new(puzzle, run.algorithm, &run.outcome, solver);
            self.questions.extend(key.map(|key| Question {
                part: item.number - 1,
                puzzle: name.clone(),
                label,
                nth,
                key,
            }));
        }
        sheet.puzzles.push(puzzle.clone());
        sheet.questions.end = self.questions.len();
    }
}

impl Question {
    pub fn title(&self) -> String {
        format!("{} {}", self.puzzle, self.label)
    }
}
