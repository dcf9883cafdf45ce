//! One student's answers: for each question, the best text that answers it.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use super::doubt::{Doubt, DoubtScope};
use super::exam::Exam;
use super::reading::{self, Origin, OriginKind, Precedence, Reading};
use crate::answers::read::{Answer, AnswerText, Claim, Standing};
use crate::answers::verdict::{Evidence, Rubric, Verdict};
use crate::harness::{Ending, ProgramRun, Recipe};
use crate::puzzle::{Convention, Move};
use crate::search::Method;
use crate::support::text::{beginning, escape_line, joined, printable};

/// What has been found for one question.
#[derive(Default)]
pub enum Slot {
    #[default]
    Empty,
    /// A file that should have answered it, and why it did not. A real answer replaces this.
    Unread(Box<Doubt>),
    /// The submission could not be opened, which is one doubt and not one for each question.
    Lost,
    /// The program that should have answered it failed.
    Failed(Box<Failure>),
    Examined(Box<Examined>),
}

impl Slot {
    fn is_from_plain_text(&self) -> bool {
        matches!(self, Self::Examined(examined) if !examined.rank.is_document)
    }
}

#[derive(Clone)]
pub struct Failure {
    pub verdict: Verdict,
    pub reason: String,
    /// A sentence on what the program said.
    pub detail: Option<String>,
}

impl Failure {
    /// `None` for a run that finished.
    fn of(ran: &ProgramRun) -> Option<Self> {
        const LAST_ERROR_LINES: usize = 4;
        let verdict = match ran.ending {
            Ending::Finished => return None,
            Ending::TimedOut(_) => Verdict::TimedOut,
            Ending::Exited(_) | Ending::Broke(_) => Verdict::Crashed,
        };
        let last_lines = &ran.errors[ran.errors.len().saturating_sub(LAST_ERROR_LINES)..];
        let said = joined(last_lines.iter().map(|line| line.trim()), " | ");
        let detail = (!said.is_empty()).then(|| format!("Standard error ends: `{said}`."));
        Some(Self { verdict, reason: format!("The program {}.", ran.ending.description()), detail })
    }
}

/// An answer whose paths have been replayed.
pub struct Examined {
    /// Printable.
    pub file: String,
    rank: Rank,
    pub sections: Vec<Evidence>,
    /// A failure of the program, which counts in place of this answer if anything in the answer is wrong.
    pub unless_sound: Option<Failure>,
    /// The lines that a ruling may point at, by their numbers.
    excerpts: Vec<(usize, String)>,
}

/// Of two answers to one question the greater counts. The fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_sure: bool,
    has_path: bool,
    /// Documents are read last, and only for questions that are still open. So this is the same for both answers.
    is_document: bool,
    upload: u64,
    depth: Reverse<usize>,
    name: Reverse<String>,
}

impl Examined {
    pub fn excerpt(&self, line: usize) -> String {
        self.excerpts.iter().find(|(number, _)| *number == line).map(|(_, text)| text.clone()).unwrap_or_default()
    }
}

/// The part of a file that answers one puzzle file.
pub struct Route<'t> {
    pub puzzle_file: usize,
    /// The algorithm that the file's name mentions.
    pub method: Option<Method>,
    pub part: AnswerText<'t>,
    /// Whether the file was matched to this puzzle only because there is no other.
    pub is_a_guess: bool,
}

/// A DFS path that never repeats a board, but that no search in the move order gives.
pub struct DepartingDfs {
    pub question: usize,
    pub moves: Vec<Move>,
}

pub struct StudentAnswers<'a> {
    pub exam: &'a Exam,
    rubric: Rubric,
    /// How directions are read, if other answers have settled that.
    pub convention: Option<Convention>,
    /// One for each question.
    pub slots: Vec<Slot>,
    /// For each question, its share of the time of the run that answered it.
    pub run_times: Vec<Option<Duration>>,
    /// Sentences on files that were not marked.
    pub notes: BTreeSet<String>,
    pub doubts: Vec<Doubt>,
    pub longest_departing_dfs: Option<DepartingDfs>,
}

impl<'a> StudentAnswers<'a> {
    pub fn new(exam: &'a Exam, rubric: Rubric) -> Self {
        Self {
            exam,
            rubric,
            convention: None,
            slots: exam.questions.iter().map(|_| Slot::Empty).collect(),
            run_times: vec![None; exam.questions.len()],
            notes: BTreeSet::new(),
            doubts: Vec::new(),
            longest_departing_dfs: None,
        }
    }

    pub fn rubric(&self) -> Rubric {
        self.rubric
    }

    pub fn has_an_empty_slot(&self) -> bool {
        self.slots.iter().any(|slot| matches!(slot, Slot::Empty))
    }

    pub fn lacks_an_answer_in_plain_text(&self) -> bool {
        !self.slots.iter().all(Slot::is_from_plain_text)
    }

    /// Notes that a part of the submission could not be opened.
    pub fn note_trouble(&mut self, name: &str, cause: &str) {
        self.notes.insert(format!("unread: {} {cause}", escape_line(name)));
        self.doubts.push(Doubt::new(DoubtScope::Submission, &escape_line(name), cause));
    }

    /// Notes that a file for these questions could not be read at all.
    pub fn refuse(&mut self, questions: impl IntoIterator<Item = usize>, file: &str, cause: &str) {
        for index in questions {
            self.note_unread(index, Doubt::new(DoubtScope::Question(index), &escape_line(file), cause));
        }
    }

    /// Notes that the program gave no answer to these questions.
    pub fn fail(&mut self, questions: Range<usize>, verdict: Verdict, reason: &str, detail: Option<String>) {
        let failure = Box::new(Failure { verdict, reason: reason.to_owned(), detail });
        self.slots[questions].fill_with(|| Slot::Failed(failure.clone()));
    }

    /// Examines the part of a file's `text` that answers one puzzle file.
    pub fn add_file(&mut self, name: &str, precedence: Precedence, text: &str, route: Route) {
        let puzzle_file = &self.exam.puzzle_files[route.puzzle_file];
        let parts = route.part.by_puzzle(text, puzzle_file.references.len());
        let kind = if route.is_a_guess { OriginKind::GuessedFile } else { OriginKind::File };
        let origin = Origin { name, method: route.method, kind, precedence };
        let is_any_answered = parts.iter().any(|part| !part.is_empty());
        for questions in self.exam.by_puzzle(puzzle_file.questions.clone()) {
            let part = &parts[self.exam.questions[questions.start].part];
            self.examine(&origin, questions, part, is_any_answered && part.is_empty());
        }
    }

    /// Enters what one run of a program gave for these questions, which are all on one puzzle.
    pub fn add_run(&mut self, recipe: &Recipe, ran: &ProgramRun, questions: Range<usize>) {
        self.run_times[questions.clone()].fill(Some(ran.elapsed / questions.len() as u32));
        let name = recipe.answer_name();
        let failure = Failure::of(ran);
        let text = match (&ran.answer, &failure) {
            (Ok(text), _) => text,
            (Err(cause), None) => return self.refuse(questions, &name, cause),
            (Err(_), Some(_)) => "",
        };
        self.add_output(&name, text, questions.clone());
        let Some(failure) = failure else { return };

        let answer = Answer::read(&AnswerText::whole(text), self.exam.puzzle(questions.start));
        // Many programs exit with an error when they find no solution.
        let gave_up =
            matches!(ran.ending, Ending::Exited(_)) && answer.all_claims().any(|claim| claim.denial.is_some());
        let last_heading = answer.sections.last().map_or(0, |section| section.line);
        for slot in &mut self.slots[questions] {
            match slot {
                Slot::Examined(examined) if gave_up || examined.sections.iter().all(|own| own.line < last_heading) => {}
                // The program may have failed in the middle of this answer.
                Slot::Examined(examined) => examined.unless_sound = Some(failure.clone()),
                _ => *slot = Slot::Failed(Box::new(failure.clone())),
            }
        }
    }

    /// Takes the answers of `files` for the questions that the program has not answered. Returns whether there were
    /// any. If the program `ignores_board`, it has answered none.
    pub fn stand_in_with(&mut self, files: Self, ignores_board: bool) -> bool {
        let mut has_any = false;
        for (own, other) in self.slots.iter_mut().zip(files.slots) {
            let Slot::Examined(mut examined) = other else { continue };
            if ignores_board || !matches!(own, Slot::Examined(_)) {
                if let Slot::Failed(failure) = own {
                    examined.unless_sound = Some((**failure).clone());
                }
                *own = Slot::Examined(examined);
                has_any = true;
            }
        }
        if has_any {
            self.doubts.extend(files.doubts.into_iter().filter(|doubt| doubt.question().is_some()));
        }
        has_any
    }

    fn add_output(&mut self, name: &str, text: &str, questions: Range<usize>) {
        let origin = if questions.len() == 1 {
            let method = self.exam.questions[questions.start].algorithm.method();
            Origin { name, method: Some(method), kind: OriginKind::RunForOne, precedence: Precedence::default() }
        } else {
            Origin { name, method: None, kind: OriginKind::Run, precedence: Precedence::default() }
        };
        let is_left_out = false;
        self.examine(&origin, questions, &AnswerText::whole(text), is_left_out);
    }

    /// Reads `part` once, and enters what it says on each of these questions, which are all on one puzzle.
    fn examine(&mut self, origin: &Origin, questions: Range<usize>, part: &AnswerText, is_left_out: bool) {
        let exam = self.exam;
        let puzzle = &exam.reference(&exam.questions[questions.start]).puzzle;
        let answer = Answer::read_for(exam.algorithms.for_shape(puzzle.shape()), part, puzzle);
        let file = escape_line(origin.name);
        let name = || Reverse(origin.name.to_owned());
        let Precedence { is_document, upload } = origin.precedence;
        for index in questions {
            if is_document && self.slots[index].is_from_plain_text() {
                continue;
            }
            match reading::read(&answer, &exam.questions[index], origin, exam, is_left_out) {
                Reading::Elsewhere => {}
                Reading::Answers(claims) => {
                    let rank = Rank {
                        is_sure: origin.kind != OriginKind::GuessedFile,
                        has_path: claims.iter().any(|claim| claim.path.is_some()),
                        is_document,
                        upload,
                        depth: Reverse(origin.name.matches('/').count()),
                        name: name(),
                    };
                    self.offer(index, &file, rank, &claims, part);
                }
                Reading::Garbled(claim) => {
                    let rank =
                        Rank { is_sure: false, has_path: false, is_document, upload, depth: Reverse(0), name: name() };
                    self.offer(index, &file, rank, &[claim], part);
                }
                Reading::Unusable(cause) => {
                    let (line, text) = telling_line(&answer, part).unzip();
                    let doubt = Doubt::new(DoubtScope::Question(index), &file, cause);
                    self.note_unread(index, doubt.showing(line, excerpt(text.unwrap_or(""))));
                }
            }
        }
    }

    /// Examines an answer, and keeps it unless the question has a better one.
    fn offer(&mut self, index: usize, file: &str, rank: Rank, claims: &[&Claim], part: &AnswerText) {
        let question = &self.exam.questions[index];
        let reference = self.exam.reference(question);
        let mut sections: Vec<Evidence> =
            claims.iter().map(|claim| Evidence::of(claim, reference, question.algorithm, self.rubric)).collect();
        let departing_dfs = sections.iter_mut().filter_map(Evidence::take_departing_dfs_path).max_by_key(Vec::len);
        let excerpts = excerpts(&sections, rank.has_path, part);
        let new = Box::new(Examined { file: file.to_owned(), rank, sections, unless_sound: None, excerpts });

        let counts = match &self.slots[index] {
            Slot::Examined(old) => new.rank > old.rank,
            _ => true,
        };
        if counts {
            self.note_departing_dfs(index, departing_dfs);
        }
        self.slots[index] = Slot::Examined(match std::mem::take(&mut self.slots[index]) {
            Slot::Examined(old) if counts => self.pass_over(index, new, &old),
            Slot::Examined(old) => self.pass_over(index, old, &new),
            _ => new,
        });
    }

    /// Notes that a question has two answers, and hands back the one that counts.
    fn pass_over(&mut self, index: usize, marked: Box<Examined>, passed: &Examined) -> Box<Examined> {
        self.notes.insert(format!(
            "duplicate: {} was passed over for {}; remove the one that should not count",
            passed.file, marked.file
        ));
        if marked.sections[0].contradicts(&passed.sections[0]) {
            let (scope, reason) = if marked.rank.upload > passed.rank.upload {
                (
                    DoubtScope::LaterUpload(index),
                    "two files disagree, and the first counts because it was uploaded later",
                )
            } else {
                (DoubtScope::Question(index), "two files disagree, and the first was marked")
            };
            let other_file = Some(passed.file.clone());
            self.doubts.push(Doubt { other_file, ..Doubt::new(scope, &marked.file, reason) });
        }
        marked
    }

    fn note_departing_dfs(&mut self, question: usize, moves: Option<Vec<Move>>) {
        // The path of an answer that has just been replaced says nothing about the one that counts.
        self.longest_departing_dfs.take_if(|known| known.question == question);
        let longest = self.longest_departing_dfs.as_ref().map_or(0, |known| known.moves.len());
        if let Some(moves) = moves.filter(|moves| moves.len() > longest) {
            self.longest_departing_dfs = Some(DepartingDfs { question, moves });
        }
    }

    fn note_unread(&mut self, index: usize, doubt: Doubt) {
        if let Slot::Empty = self.slots[index] {
            self.slots[index] = Slot::Unread(Box::new(doubt));
        }
    }
}

/// The line that best shows a person what a text without an answer holds instead.
fn telling_line<'t>(answer: &Answer, part: &AnswerText<'t>) -> Option<(usize, &'t str)> {
    let hedge = answer.all_claims().find_map(|claim| claim.hedge).filter(|_| answer.unheaded.is_empty());
    let first = hedge.unwrap_or_else(|| answer.unheaded.first_line());
    part.lines().find(|(number, line)| *number >= first && !line.trim().is_empty())
}

/// The lines that a ruling on these sections may call unclear. The text itself is too long to keep.
fn excerpts(sections: &[Evidence], has_path: bool, part: &AnswerText) -> Vec<(usize, String)> {
    let mut lines = BTreeSet::new();
    for Evidence { claim, line, .. } in sections {
        lines.extend(claim.fault.iter().chain(&claim.doubt).map(|fault| fault.line));
        lines.extend(claim.unsure_path.iter().map(|fault| fault.line));
        lines.extend(claim.hedge.iter().chain(&claim.unread_path).chain(claim.mentions.values()));
        if !has_path || has_unclear_figures(claim) {
            lines.extend(claim.figures.iter().map(|figure| figure.line));
        }
        if sections.len() > 1 {
            lines.insert(*line);
        }
    }
    let wanted = part.lines().filter(|(number, _)| lines.contains(number)).take(lines.len());
    wanted.map(|(number, line)| (number, excerpt(line))).collect()
}

fn has_unclear_figures(claim: &Claim) -> bool {
    let Some(first) = claim.figures.first() else { return false };
    claim
        .figures
        .iter()
        .any(|figure| figure.standing < Standing::Stated || figure.role == first.role && figure.value != first.value)
}

fn excerpt(line: &str) -> String {
    const LONGEST: usize = 200;
    let line = line.trim();
    let ellipsis = if line.len() > LONGEST { "..." } else { "" };
    printable(beginning(line, LONGEST)).into_owned() + ellipsis
}
