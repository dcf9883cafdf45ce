//! Marks answers, one file or a whole class. Submitted code is never run.

mod exam;
mod feedback;
mod gradebook;
mod gradescope;
mod marks;
mod matching;
mod paper;
mod roster;
mod submissions;

pub use exam::Exam;
pub use feedback::{FeedbackNames, feedback};
pub use gradebook::ClassSummary;
pub use gradescope::results_json;
pub use marks::{Mark, Marks, Record, unused_overrides};
pub use paper::{AnswerFile, Paper};
pub use roster::add_absentees;
pub use submissions::{Student, students};
