//! One student's answers, judged file by file.

use super::Exam;
use super::exam::Sheet;
use crate::input::{Answer, ParseError, split_by_puzzle};
use crate::search::Method;
use crate::verdict::{self, KeyBeaten, Ruling, Rulings, Verdict};

pub struct AnswerFile {
    /// Printable.
    pub name: String,
    /// The algorithm that its name mentions.
    pub method: Option<Method>,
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
        rulings: Result<Rulings, KeyBeaten>,
    },
}

pub struct Paper<'a> {
    pub(super) exam: &'a Exam,
    strict: bool,
    /// Whether an answer without a heading is meant for every algorithm asked.
    headings_are_optional: bool,
    pub(super) slots: Vec<Slot>,
    pub(super) unmatched: Vec<String>,
    /// A file that was passed over, and the one that was marked instead.
    pub(super) duplicates: Vec<(String, String)>,
}

impl<'a> Paper<'a> {
    /// `picked` says that `-a` named the algorithms.
    pub fn new(exam: &'a Exam, strict: bool, picked: bool) -> Self {
        let has_one_algorithm = exam.questions.windows(2).all(|pair| pair[0].label == pair[1].label);
        let slots = exam.questions.iter().map(|_| Slot::Empty).collect();
        Self {
            exam,
            strict,
            headings_are_optional: picked || has_one_algorithm,
            slots,
            unmatched: Vec::new(),
            duplicates: Vec::new(),
        }
    }

    pub(super) fn refuse_all(&mut self, reason: &str) {
        self.slots.fill_with(|| Slot::Unread(reason.to_owned()));
    }

    /// Judges what a file says about a sheet. Where two files answer one question, the first counts.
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
            let (_, answer) = read.get_or_insert_with(|| (question.part, Answer::read(parts[question.part], puzzle)));
            if is_for_another && !answer.has_headings {
                continue;
            }
            match (
                answer.claim(method, question.nth, self.headings_are_optional || file.method.is_some()),
                &self.slots[index],
            ) {
                (Some(_), Slot::Judged { file: first, .. }) => {
                    let pair = (file.name.clone(), first.clone());
                    if !self.duplicates.contains(&pair) {
                        self.duplicates.push(pair);
                    }
                }
                (Some(claim), _) => {
                    let rulings = verdict::judge(claim, puzzle, &question.key, self.strict);
                    self.slots[index] = Slot::Judged { file: file.name.clone(), rulings };
                }
                (None, _) if is_for_another || !answer.sections.is_empty() => {}
                (None, _) if parts[question.part].is_empty() && parts.iter().any(|part| !part.is_empty()) => {}
                (None, _) if answer.unheaded.is_empty() => {
                    self.note_unread(index, format!("No cost and no path were found in {}.", file.name))
                }
                (None, _) => {
                    let fix = "head each answer BFS, DFS or Dijkstra, name the algorithm in the file's name, or give it with -a";
                    self.note_unread(index, format!("{} does not say which algorithm it is for; {fix}.", file.name));
                }
            }
        }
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
