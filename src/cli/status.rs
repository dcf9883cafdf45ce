//! Exit codes.

use std::process::ExitCode;

/// How a run went, from best to worst. The worst that happened decides the exit code.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    Differs,
    Limit,
    Error,
}

impl Status {
    pub const INTERRUPTED: i32 = 130;
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Done => 0,
            Status::Differs => 1,
            Status::Error => 2,
            Status::Limit => 3,
        })
    }
}
