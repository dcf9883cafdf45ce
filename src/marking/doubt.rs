//! A reason why a person should look at a student's work before its mark counts.

/// What a doubt is about, which says how it is settled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DoubtScope {
    /// The answer to the question with this index. A decision on that answer settles it.
    Question(usize),
    /// Work that may hold answers that were not read. Full marks settle it, and so do decisions on all missing answers.
    Submission,
    /// The total, because a question could not be marked or the work may not be the one that counts. Only a decision on
    /// the total settles it.
    Total,
    /// How late the work was. A decision on the mark after the penalty settles it.
    Lateness,
    /// Whose work it is. Only `[grading.students]` settles it.
    Identity,
    /// The student's cell in the roster, which the import leaves as it is. The mark itself is not in doubt.
    RosterCell,
    /// Two uploads disagree on the question with this index. The later one counts, so the mark is not in doubt.
    LaterUpload(usize),
    /// The program gave no answer, so a submitted file was marked instead. Only a person knows if that will do.
    StandIn,
    /// The work may be a group's, whose other members are not known. This student's mark is not in doubt.
    Members,
}

impl DoubtScope {
    /// Whether the mark stays out of the import until the doubt is settled.
    pub fn holds_the_mark(self) -> bool {
        !matches!(self, Self::RosterCell | Self::LaterUpload(_) | Self::StandIn | Self::Members)
    }
}

/// All its text is printable.
#[derive(Debug, Clone)]
pub struct Doubt {
    pub scope: DoubtScope,
    /// Within the submission. It is empty if the doubt is about no file in particular.
    pub file: String,
    /// A file that disagrees with the first.
    pub other_file: Option<String>,
    pub line: Option<usize>,
    pub excerpt: String,
    /// Cases with one reason are listed together, so it should name no student and none of their files.
    pub reason: String,
}

impl Doubt {
    pub fn new(scope: DoubtScope, file: &str, reason: &str) -> Self {
        Self {
            scope,
            file: file.to_owned(),
            other_file: None,
            line: None,
            excerpt: String::new(),
            reason: reason.to_owned(),
        }
    }

    pub fn showing(self, line: Option<usize>, excerpt: String) -> Self {
        Self { line, excerpt, ..self }
    }

    pub fn files(&self) -> impl Iterator<Item = &String> {
        [&self.file].into_iter().chain(&self.other_file).filter(|file| !file.is_empty())
    }

    pub fn question(&self) -> Option<usize> {
        match self.scope {
            DoubtScope::Question(index) | DoubtScope::LaterUpload(index) => Some(index),
            _ => None,
        }
    }
}
