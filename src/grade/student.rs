//! One student: who they are, and how what they handed in becomes their marks.

use super::exam::Exam;
use super::marks::Marks;
use super::matching::is_program;
use super::paper::{Intake, Paper, Slot};
use super::programs::Examiner;
use super::review::Review;
use super::routing::Router;
use super::sources::{Download, Form, Found, Submission};
use crate::batch::is_paperwork;
use crate::config::{Grading, Override};
use crate::support::text::{counted, line_start};

#[derive(Debug, Clone, Default)]
pub struct Student {
    /// No two students have the same.
    pub name: String,
    pub id: Option<String>,
    /// Every name and id by which an override may mean them, folded.
    pub aliases: Vec<String>,
    /// `None` for someone on the roster who handed in nothing.
    pub submission: Option<usize>,
    /// Their rows of the roster, if they were matched beyond doubt.
    pub rows: Vec<usize>,
    /// Why they were not.
    pub doubt: Option<String>,
    /// `None` where the system does not show it.
    pub is_late: Option<bool>,
    /// Nothing of theirs could be read, so that a zero would say nothing about their work.
    pub is_unread: bool,
}

/// What every student's marking shares.
pub struct Grader<'a> {
    pub exam: &'a Exam,
    pub router: &'a Router<'a>,
    pub download: &'a Download,
    pub grading: &'a Grading,
    /// With a program to run, no file is taken for an answer.
    pub examiner: Option<&'a Examiner<'a>>,
    pub is_dry_run: bool,
}

/// Files that are not worth reading unless their name says that they are an answer.
fn is_never_text(name: &str) -> bool {
    const EXTENSIONS: &str = "pdf doc docx odt ppt pptx xls xlsx png jpg jpeg gif svg mp4 mov so dll whl toml";
    let (file, extension) = (name.rsplit('/').next().unwrap_or(name), name.rsplit('.').next().unwrap_or(""));
    is_program(name)
        || is_paperwork(file.as_ref())
        || EXTENSIONS.split(' ').any(|it| it.eq_ignore_ascii_case(extension))
}

impl Grader<'_> {
    /// Also says whether all that they handed in was an archive that could not be read.
    pub fn mark(&self, student: &Student, submission: Option<&Submission>, overrides: &[&Override]) -> (Marks, bool) {
        let mut paper = Paper::new(self.exam, self.grading.rubric(), true);
        let Intake { files, remarks, is_damaged } = match (submission, self.examiner) {
            (Some(submission), Some(examiner)) => {
                examiner.examine(self.download, submission, &mut paper, self.is_dry_run)
            }
            (Some(submission), None) => self.read_answers(submission, &mut paper),
            (None, _) => Intake::default(),
        };
        if let Some(submission) = submission {
            paper.notes.extend(submission.notes.iter().map(|note| line_start(note)));
            let doubts = submission.doubts.iter().chain(&student.doubt);
            paper
                .reviews
                .extend(doubts.map(|doubt| Review::of_file(&line_start(&submission.place), &line_start(doubt))));
        }
        let is_unread = is_damaged && paper.slots.iter().all(|slot| !matches!(slot, Slot::Examined(_)));
        if is_unread {
            paper.slots.fill_with(|| Slot::Lost);
        }
        let mut marks = match self.is_dry_run {
            true => Marks { notes: paper.notes.into_iter().chain(student.doubt.clone()).collect(), ..Marks::default() },
            false => Marks::new(paper, self.grading, overrides, true),
        };
        let attempt =
            submission.map_or(Some("Nothing was handed in.".to_owned()), |submission| submission.attempt.clone());
        let lateness = (student.is_late == Some(true)).then(|| "It was handed in late.".to_owned());
        marks.remarks.splice(..0, attempt.into_iter().chain(lateness).chain(remarks));
        (Marks { student: student.name.clone(), files, ..marks }, is_unread)
    }

    fn read_answers(&self, submission: &Submission, paper: &mut Paper) -> Intake {
        let Self { exam, router, .. } = *self;
        let (mut files, mut handouts, mut unmatched, mut is_damaged) = (Vec::new(), 0, Vec::new(), false);
        let is_only_file = submission.files.iter().filter(|file| !is_never_text(&file.name)).count() == 1;
        let mut take = |found: Found| match found {
            Found::Trouble { name, cause } => {
                is_damaged = true;
                paper.note_trouble(name, &cause);
            }
            Found::File { name, form, read } => {
                let (named, is_typed) = (router.matcher.identify(name), form != Form::Plain);
                match ((named.is_some() || !is_never_text(name)).then(|| form.text(read()?)), named) {
                    (Some(Ok(text)), _) if router.is_handout(name, &text) => handouts += 1,
                    (Some(Ok(text)), _) if is_typed && text.trim().is_empty() => {}
                    (Some(Ok(text)), _) => {
                        let routes = router.route(name, &text, is_typed || is_only_file && !name.contains('/'));
                        unmatched.extend(routes.is_empty().then(|| name.to_owned()));
                        for route in routes {
                            files.push((name.to_owned(), exam.sheets[route.sheet].file.clone()));
                            if !self.is_dry_run {
                                paper.add(name, &text, route);
                            }
                        }
                    }
                    (Some(Err(cause)), Some(named)) => {
                        let is_meant = |&index: &usize| {
                            named.method.is_none_or(|it| it == exam.questions[index].algorithm.method())
                        };
                        files.push((name.to_owned(), exam.sheets[named.sheet].file.clone()));
                        paper.refuse(exam.sheets[named.sheet].questions.clone().filter(is_meant), name, &cause);
                    }
                    (Some(Err(_)) | None, _) => unmatched.push(name.to_owned()),
                }
            }
        };
        self.download.visit(&submission.files, &mut take);
        if handouts > 0 {
            let handouts = counted(handouts, "file");
            paper
                .notes
                .insert(format!("ignored: {handouts} that came back from the handed-out puzzles and expected outputs"));
        }
        // An unmatched file matters to the assistant only if it may hold an answer that is missing.
        let lacks_an_answer = paper.slots.iter().any(|slot| matches!(slot, Slot::Empty));
        if lacks_an_answer && submission.has_earlier_archive && submission.doubts.is_empty() {
            let reason = "answers are missing, and the zip of an earlier attempt was not marked";
            paper.reviews.push(Review::of_file(&line_start(&submission.place), reason));
        }
        for name in unmatched {
            let why = match is_program(&name) {
                true => "is a program, which is run only with --run",
                false => "names no one puzzle; if it is an answer, put its puzzle's name in its own",
            };
            paper.notes.insert(format!("unmatched: {} {why}", line_start(&name)));
            if lacks_an_answer && !is_program(&name) && (files.is_empty() || !is_never_text(&name)) {
                paper.reviews.push(Review::of_file(&line_start(&name), why));
            }
        }
        Intake { files, remarks: Vec::new(), is_damaged }
    }
}
