//! Text to puzzles and answers. No searching.

mod answers;
mod boards;
mod error;
mod file;
mod judge;
mod pairing;
mod spelling;

pub use answers::{Answer, Claim, Cost, Path, method_named_in, split_by_puzzle};
pub use error::ParseError;
pub use file::{decode, read_stream, read_text, read_text_within};
pub use judge::judge_puzzle;
pub use pairing::{GoalChoice, PuzzleFile, TwoBoards, read_puzzles};
