//! One student's answers, judged file by file.

use super::Exam;
use super::exam::Sheet;
use crate::input::{Answer, Claim, ParseError, split_by_puzzle};
use crate::puzzle::Puzzle;
use crate::search::Method;
use crate::verdict::{self, KeyBeaten, Ruling, Rulings, Verdict};

pub struct AnswerFile {
    /// Printable.
    pub name: String,
    /// The algorithm that its name mentions.
    pub method: Option<Method>,
    /// The strings in a program are no answer, unless they spell out a path.
    pub is_program: bool,
    pub text: Result<String, ParseError>,
}

/// What has been found for one question.
#[derive(Default)]
pub(super) enum Slot {
    #[default]
    Empty,
    /// A file that should have answered it, and why it did not. A real answer replaces this.
    Unread(String),
    Judged {
        file: String,
        has_path: bool,
        rulings: Result<Rulings, KeyBeaten>,
    },
}

pub struct Paper<'a> {
    pub(super) exam: &'a Exam,
    strict: bool,
    /// With one algorithm, an answer need not say which it is for.
    headings_are_optional: bool,
    pub(super) slots: Vec<Slot>,
    /// Sentences on files that were not marked.
    pub(super) notes: Vec<String>,
}

impl<'a> Paper<'a> {
    pub fn new(exam: &'a Exam, strict: bool) -> Self {
        let methods = || exam.questions.iter().map(|question| question.key.algorithm.method());
        let slots = exam.questions.iter().map(|_| Slot::Empty).collect();
        Self { exam, strict, headings_are_optional: methods().min() == methods().max(), slots, notes: Vec::new() }
    }

    pub(super) fn refuse_all(&mut self, reason: &str) {
        self.slots.fill_with(|| Slot::Unread(reason.to_owned()));
    }

    /// Judges what a file says about a sheet. Of two answers to one question, the first with a path counts.
    pub fn add(&mut self, sheet: &Sheet, file: AnswerFile) {
        let parts = file.text.as_ref().map(|text| split_by_puzzle(text, sheet.puzzles.len()));
        let mut read: Option<(usize, Answer)> = None;
        for index in sheet.questions.clone() {
            let question = &self.exam.questions[index];
            let method = question.key.algorithm.method();
            let is_for_another = file.method.is_some_and(|named| named != method);
            let parts = match &parts {
                Ok(parts) => parts,
                Err(_) if is_for_another => continue,
                Err(error) => {
                    self.note_unread(index, format!("{} {error}.", file.name));
                    continue;
                }
            };
            let puzzle = &sheet.puzzles[question.part];
            read.take_if(|(part, _)| *part != question.part);
            let (_, answer) = read.get_or_insert_with(|| (question.part, Answer::read(&parts[question.part], puzzle)));
            if is_for_another && !answer.has_headings {
                continue;
            }
            match answer.claim(method, question.nth, self.headings_are_optional || file.method.is_some()) {
                Some(claim) if claim.path.is_some() || !file.is_program => self.offer(index, &file.name, claim, puzzle),
                _ if file.is_program => self
                    .note_unread(index, format!("{} is a program, which is never run; hand in its output.", file.name)),
                _ if is_for_another || !answer.sections.is_empty() => {}
                _ if parts[question.part].is_empty() && parts.iter().any(|part| !part.is_empty()) => {}
                _ if answer.unheaded.is_empty() => {
                    self.note_unread(index, format!("No cost and no path were found in {}.", file.name))
                }
                _ => {
                    let fix = "head each answer BFS, DFS or Dijkstra, name the algorithm in the file's name, or give one with -a";
                    self.note_unread(index, format!("{} does not say which algorithm it is for; {fix}.", file.name));
                }
            }
        }
    }

    fn offer(&mut self, index: usize, file: &str, claim: &Claim, puzzle: &Puzzle) {
        let has_path = claim.path.is_some();
        if let Slot::Judged { file: earlier, has_path: had_path, .. } = &self.slots[index] {
            let stays = *had_path || !has_path;
            let (passed, marked) = if stays { (file, earlier.as_str()) } else { (earlier.as_str(), file) };
            let note =
                format!("duplicate: {passed} was passed over for {marked}; remove the one that should not count");
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
            if stays {
                return;
            }
        }
        let rulings = verdict::judge(claim, puzzle, &self.exam.questions[index].key, self.strict);
        self.slots[index] = Slot::Judged { file: file.to_owned(), has_path, rulings };
    }

    fn note_unread(&mut self, index: usize, reason: String) {
        if let Slot::Empty = self.slots[index] {
            self.slots[index] = Slot::Unread(reason);
        }
    }
}

impl Slot {
    pub(super) fn into_rulings(self) -> Result<Rulings, KeyBeaten> {
        match self {
            Self::Empty => Ok(Ruling::new(Verdict::Missing, "No answer was found.").into()),
            Self::Unread(reason) => Ok(Ruling::new(Verdict::Unreadable, reason).into()),
            Self::Judged { rulings, .. } => rulings,
        }
    }
}
