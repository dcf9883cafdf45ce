//! Marks answers, one file or a whole class. Submitted code is never run.

mod exam;
mod feedback;
mod gradebook;
mod gradescope;
mod marks;
mod matching;
mod overrides;
mod paper;
mod records;
mod roster;
mod submissions;

pub use exam::Exam;
pub use feedback::{FeedbackNames, feedback};
pub use gradebook::ClassSummary;
pub use gradescope::results_json;
pub use marks::{Mark, Marks};
pub use overrides::unused_overrides;
pub use paper::{AnswerFile, Paper};
pub use records::Record;
pub use roster::add_absentees;
pub use submissions::{Student, students};
