//! One student's answers, examined file by file.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use super::exam::Exam;
use super::matching::is_program;
use super::review::Review;
use super::routing::Route;
use crate::input::{Answer, Claim, Part};
use crate::puzzle::Convention;
use crate::search::Method;
use crate::support::text::{beginning, line_start, printable};
use crate::verdict::{Evidence, Rubric, Verdict};

/// What has been found for one question.
#[derive(Default)]
pub enum Slot {
    #[default]
    Empty,
    /// A file that should have answered it, and why it did not. A real answer replaces this.
    Unread(Box<Review>),
    /// The submission could not be opened, which is reviewed once and not for each question.
    Lost,
    /// The program that should have answered it failed.
    Failed(Box<Failure>),
    Examined(Box<Examined>),
}

#[derive(Clone)]
pub struct Failure {
    pub verdict: Verdict,
    pub reason: String,
    /// A sentence on what the program said.
    pub detail: Option<String>,
}

pub struct Examined {
    /// Printable.
    pub file: String,
    rank: Rank,
    pub sections: Vec<Evidence>,
    /// The lines that a ruling may point at.
    excerpts: Vec<(usize, String)>,
}

/// Of two answers to one question the greater counts. The fields are compared in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_sure: bool,
    has_path: bool,
    depth: Reverse<usize>,
    name: Reverse<String>,
}

impl Examined {
    pub fn excerpt(&self, line: usize) -> String {
        self.excerpts.iter().find(|(number, _)| *number == line).map(|(_, text)| text.clone()).unwrap_or_default()
    }
}

fn excerpt(line: &str) -> String {
    const LONGEST: usize = 200;
    printable(beginning(line.trim(), LONGEST)).into_owned() + if line.trim().len() > LONGEST { "..." } else { "" }
}

/// What became of a submission's files, beside the answers that they gave.
#[derive(Default)]
pub struct Intake {
    /// Each file that was used, and the puzzle file that it answers.
    pub files: Vec<(String, String)>,
    pub remarks: Vec<String>,
    pub is_damaged: bool,
}

/// What is known of a text before it is read.
struct Origin<'a> {
    name: &'a str,
    method: Option<Method>,
    is_a_guess: bool,
    is_a_run: bool,
    /// Whether it answers one entry of `algorithms`, even if others use the same method.
    is_for_one: bool,
}

pub struct Paper<'a> {
    pub exam: &'a Exam,
    rubric: Rubric,
    /// One DFS path that is none shows that the textbook rule would matter, so later ones need no look.
    is_curious: bool,
    /// How directions are read, if other answers have settled that.
    pub convention: Option<Convention>,
    pub slots: Vec<Slot>,
    /// Sentences on files that were not marked.
    pub notes: BTreeSet<String>,
    pub reviews: Vec<Review>,
}

impl<'a> Paper<'a> {
    pub fn new(exam: &'a Exam, rubric: Rubric, is_curious: bool) -> Self {
        let slots = exam.questions.iter().map(|_| Slot::Empty).collect();
        Self { exam, rubric, is_curious, convention: None, slots, notes: BTreeSet::new(), reviews: Vec::new() }
    }

    /// Notes that a part of the submission could not be opened.
    pub fn note_trouble(&mut self, name: &str, cause: &str) {
        self.notes.insert(format!("unread: {} {cause}", line_start(name)));
        self.reviews.push(Review::of_file(&line_start(name), cause));
    }

    /// Notes that a file for these questions could not be read at all.
    pub fn refuse(&mut self, questions: impl IntoIterator<Item = usize>, file: &str, cause: &str) {
        for index in questions {
            self.note_unread(index, Review::of_file(&line_start(file), cause));
        }
    }

    /// Examines what part of a file's `text` says about a sheet.
    pub fn add(&mut self, name: &str, text: &str, route: Route) {
        let sheet = &self.exam.sheets[route.sheet];
        let parts = route.part.by_puzzle(text, sheet.keys.len());
        let origin =
            Origin { name, method: route.method, is_a_guess: route.is_a_guess, is_a_run: false, is_for_one: false };
        self.examine(origin, sheet.questions.clone(), &parts, 0);
    }

    /// Examines a program's output for one puzzle, which answers these questions on it.
    pub fn add_output(&mut self, name: &str, text: &str, questions: Range<usize>) {
        let first = &self.exam.questions[questions.start];
        let is_for_one = questions.len() == 1;
        let origin = Origin {
            name,
            method: is_for_one.then(|| first.algorithm.method()),
            is_a_guess: false,
            is_a_run: true,
            is_for_one,
        };
        self.examine(origin, questions, &[Part::whole(text)], first.part);
    }

    /// `parts` answer the puzzles of one sheet, from the one at `first_part`.
    fn examine(&mut self, origin: Origin, questions: Range<usize>, parts: &[Part], first_part: usize) {
        let (exam, name, file) = (self.exam, origin.name, line_start(origin.name));
        let (is_partial, mut read) = (parts.iter().any(|part| !part.is_empty()), None::<(usize, Answer)>);
        for index in questions {
            let question = &exam.questions[index];
            let (part, key) = (&parts[question.part - first_part], exam.key(question));
            read.take_if(|(part, _)| *part != question.part);
            let read_part = || Answer::read_for(exam.algorithms.for_shape(key.puzzle.shape()), part, &key.puzzle);
            let (_, answer) = read.get_or_insert_with(|| (question.part, read_part()));
            let is_for_another = origin.method.is_some_and(|named| named != question.algorithm.method());
            let is_meant = (exam.has_one_method || origin.method.is_some()) && !is_for_another;
            let claims =
                answer.claims(question.algorithm, if origin.is_for_one { (0, 1) } else { question.place }, is_meant);
            let (has_path, has_sections) =
                (claims.iter().any(|it| it.path.is_some()), answer.sections.iter().any(|it| !it.claim.is_empty()));
            let cause = match () {
                () if is_for_another && !answer.has_headings => continue,
                () if is_program(name) => "is a program, not its output; hand in what it prints",
                () if !claims.is_empty() => {
                    let (depth, name) = (Reverse(name.matches('/').count()), Reverse(name.to_owned()));
                    let rank = Rank { is_sure: !origin.is_a_guess, has_path, depth, name };
                    self.offer(index, &file, rank, &claims, part);
                    continue;
                }
                () if is_for_another
                    || has_sections && answer.unheaded.path.is_none()
                    || part.is_empty() && is_partial =>
                {
                    continue;
                }
                () if answer.unheaded.is_empty() => "holds no cost, no path and no plain \"no solution\"",
                () if answer.unheaded.fault.is_some() && !answer.has_headings => {
                    let rank = Rank { is_sure: false, has_path, depth: Reverse(0), name: Reverse(name.to_owned()) };
                    self.offer(index, &file, rank, &[&answer.unheaded], part);
                    continue;
                }
                () if origin.is_a_run => {
                    "does not say which algorithm it is for; head each answer BFS, DFS or Dijkstra, put {algorithm} in the command, or give one with -a"
                }
                () => {
                    "does not say which algorithm it is for; head each answer BFS, DFS or Dijkstra, name the algorithm in the file's name, or give one with -a"
                }
            };
            let wanted = answer.all_claims().find_map(|claim| claim.hedge).filter(|_| answer.unheaded.is_empty());
            let wanted = wanted.unwrap_or_else(|| answer.unheaded.first_line());
            let (line, shown) =
                part.lines().find(|(number, line)| *number >= wanted && !line.trim().is_empty()).unzip();
            self.note_unread(
                index,
                Review { line, excerpt: excerpt(shown.unwrap_or("")), ..Review::of_file(&file, cause) },
            );
        }
    }

    fn offer(&mut self, index: usize, file: &str, rank: Rank, claims: &[&Claim], part: &Part) {
        let question = &self.exam.questions[index];
        let examine = |claim: &&Claim| {
            Evidence::of(claim, self.exam.key(question), question.algorithm, self.rubric, self.is_curious)
        };
        let sections: Vec<Evidence> = claims.iter().map(examine).collect();
        self.is_curious &= !sections.iter().any(Evidence::departs_from_dfs);
        let mut lines = BTreeSet::new();
        for Evidence { claim, line, .. } in &sections {
            lines.extend([&claim.fault, &claim.doubt].into_iter().flatten().map(|fault| fault.line).chain(claim.hedge));
            let may_be_unclear = claim.path.is_none() && !rank.has_path
                || claim
                    .figures
                    .iter()
                    .any(|it| it.role == claim.figures[0].role && it.value != claim.figures[0].value)
                || claim.figures.iter().any(|it| !it.is_plain);
            lines.extend(claim.figures.iter().map(|figure| figure.line).filter(|_| may_be_unclear));
            lines.extend((sections.len() > 1).then_some(line));
        }
        let excerpts = part.lines().filter(|(number, _)| lines.contains(number)).take(lines.len());
        let excerpts = excerpts.map(|(number, line)| (number, excerpt(line))).collect();
        let mut new = Box::new(Examined { file: file.to_owned(), rank, sections, excerpts });
        let Slot::Examined(kept) = &mut self.slots[index] else { return self.slots[index] = Slot::Examined(new) };
        if new.rank > kept.rank {
            std::mem::swap(kept, &mut new);
        }
        let (marked, passed) = (&kept.file, &new.file);
        self.notes
            .insert(format!("duplicate: {passed} was passed over for {marked}; remove the one that should not count"));
        if kept.sections[0].contradicts(&new.sections[0]) {
            let reason = "two files disagree, and the first was marked";
            self.reviews
                .push(Review { question: Some(index), ..Review::of_file(&format!("{marked}, {passed}"), reason) });
        }
    }

    fn note_unread(&mut self, index: usize, review: Review) {
        if let Slot::Empty = self.slots[index] {
            self.slots[index] = Slot::Unread(Box::new(review));
        }
    }
}
