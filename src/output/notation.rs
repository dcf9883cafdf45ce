//! The ways to spell a path.

use crate::puzzle::{CostModel, Move, Puzzle, Replay, letters};
use crate::support::names::named_enum;

named_enum! {
    /// How moves are written.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Notation as "notation" {
        /// `RULD`
        #[default]
        Letters = "letters",
        /// `right up left down`
        Words = "words",
        /// `2 4 3 2`
        Tiles = "tiles",
    }
}

impl Notation {
    /// The line of a solution file that explains the moves.
    pub(crate) fn legend(self) -> &'static str {
        match self {
            Self::Letters => "Moves are the blank's: L left, U up, R right, D down.",
            Self::Words => "Moves are the blank's: left, up, right, down.",
            Self::Tiles => "Moves are the numbers of the tiles that slide.",
        }
    }

    /// A legal path from the puzzle's start, on one line.
    pub(crate) fn spell(self, puzzle: &Puzzle, moves: &[Move]) -> String {
        use std::fmt::Write;
        if moves.is_empty() {
            return "none".to_owned();
        }
        let mut text = String::new();
        match self {
            Self::Letters => return letters(moves),
            Self::Words => text.extend(moves.iter().flat_map(|step| [step.word(), " "])),
            Self::Tiles => {
                let mut replay = Replay::new(puzzle, CostModel::Unit);
                for tile in moves.iter().filter_map(|&step| replay.play(step)) {
                    let _ = write!(text, "{tile} ");
                }
            }
        }
        text.pop();
        text
    }

    /// The same, cut short if it would not fit on a line of a terminal.
    pub(crate) fn excerpt(self, puzzle: &Puzzle, moves: &[Move]) -> String {
        let (fits, shown) = if self == Self::Letters { (100, 30) } else { (32, 10) };
        if moves.len() <= fits { self.spell(puzzle, moves) } else { self.spell(puzzle, &moves[..shown]) + "..." }
    }
}
