//! Marks answers, one file or a whole class. Submitted code is never run.
//!
//! A download becomes submissions ([`sources`]), which the [`roster`] turns into students. Each file is
//! routed to its puzzles ([`routing`]) and examined ([`paper`]), and the paper gets its [`marks`].

mod autograder;
mod class;
mod exam;
mod feedback;
mod gradebook;
mod job;
mod marks;
mod matching;
mod outputs;
mod paper;
mod records;
mod review;
mod roster;
mod routing;
mod sources;
mod student;
mod summary;
mod verify;

pub use autograder::report_failure;
pub use class::Class;
pub use job::GradeJob;
pub use marks::{AnswerMark, Marks};
pub use sources::Layout;
pub use verify::algorithm_named_by;
