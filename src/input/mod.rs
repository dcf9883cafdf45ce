//! Text to puzzles and answers. No searching.

mod answers;
mod boards;
mod error;
mod file;
mod judge;
mod pairing;
mod spelling;

pub use answers::{Answer, Claim, Fault, Figure, Part, Role, Value, method_named_in};
pub use error::ParseError;
pub use file::{decode, read_stream, read_text, read_text_within};
pub use judge::judge_puzzle;
pub use pairing::{GoalChoice, PuzzleFile, TwoBoards, read_puzzles};
