//! Runs the user's program on puzzles, and marks what it says.

use std::io;
use std::ops::Range;

use crate::batch::{Error, Project};
use crate::grade::exam::Exam;
use crate::grade::marks::{AnswerMark, Marks};
use crate::grade::paper::Paper;
use crate::harness::{CommandLine, Place, Quota, Ran, Runner, Scratch};
use crate::puzzle::{Convention, Puzzle};
use crate::search::Algorithm;
use crate::support::text::shown;

pub struct Bench<'a> {
    pub project: &'a Project,
    pub command: &'a CommandLine,
    pub quota: Quota,
    /// Its keys' work is shared with those of other puzzles.
    pub exam: &'a Exam,
    pub convention: Option<Convention>,
}

/// One question, the run that answered it, and its mark.
#[derive(Clone)]
pub struct Attempt {
    pub puzzle: Puzzle,
    pub ran: Ran,
    pub mark: AnswerMark,
}

impl Bench<'_> {
    pub fn run(&self, exam: &Exam, questions: &Range<usize>) -> Result<Ran, Error> {
        let question = &exam.questions[questions.start];
        let no_room = |error| {
            Error::input(format!(
                "{} cannot take a temporary folder ({error}); set TMPDIR",
                shown(&std::env::temp_dir())
            ))
        };
        let runner = Runner { scratch: &Scratch::new().map_err(no_room)?, place: Place::Here, quota: self.quota };
        runner
            .run(self.command, exam.key(question).puzzle.start(), question.algorithm)
            .map_err(|error| self.unstarted(&error))
    }

    fn unstarted(&self, error: &io::Error) -> Error {
        let program = self.command.words()[0].to_string_lossy();
        let fix = match error.kind() {
            io::ErrorKind::NotFound if program.contains(' ') => "write the command after -- without quotes around it",
            io::ErrorKind::NotFound => "check its name, and write ./ before a program in this folder",
            _ => "make it executable, or name its interpreter first",
        };
        Error::input(format!("{} cannot be started ({}); {fix}", shown(program.as_ref().as_ref()), error.kind()))
    }

    /// Runs the program on one more puzzle. There is no attempt if our own answer is out of reach.
    pub fn attempt(&self, puzzle: &Puzzle, algorithm: Algorithm) -> Option<Attempt> {
        let (exam, grading) = (self.exam.of_others([(String::new(), puzzle.clone())]), &self.project.settings.grading);
        let asked = |it: &Algorithm| it.priced_by(algorithm.cost()) == algorithm;
        let index = exam
            .questions
            .iter()
            .position(|it| it.algorithm == algorithm)
            .or(exam.questions.iter().position(|it| asked(&it.algorithm)))?;
        let questions =
            exam.runs(self.command.has(CommandLine::ALGORITHM)).into_iter().find(|it| it.contains(&index))?;
        let (ran, mut paper) = (self.run(&exam, &questions).ok()?, Paper::new(&exam, grading.rubric(), false));
        paper.convention = self.convention;
        paper.add_run(self.command, &ran, questions);
        let mark = Marks::new(paper, grading, &[], false).marks.into_iter().find(|mark| mark.question == index)?;
        Some(Attempt { puzzle: puzzle.clone(), ran, mark })
    }
}
