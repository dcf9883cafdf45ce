//! Text to puzzles and answers. No searching.

mod answers;
mod boards;
mod contents;
mod error;
mod file;
mod judge;
mod list;
mod pairing;
mod spelling;
mod stream;

pub use answers::{Answer, Claim, Fault, Figure, Part, Role, Value, logged_boards, method_named_in};
pub use contents::{Contents, Instance};
pub use error::ParseError;
pub use file::{decode, read_named, read_stream, read_text, read_text_within};
pub use judge::judge_puzzle;
use pairing::read_puzzles;
pub use pairing::{GoalChoice, TwoBoards};
pub use spelling::read_goal;
pub use stream::arrivals;
