//! Finds the answers that each override in the config is for.

use std::path::Path;

use super::exam::Question;
use super::{Exam, Student};
use crate::config::{Grading, Override};
use crate::support::text::{folded, slashed};

/// An override may name the puzzle with or without its extension.
pub fn applies(set: &Override, student: &str, question: &Question) -> bool {
    let stem = || slashed(&Path::new(&question.file).with_extension(""));
    let is_named = |file: String| folded(&question.name_within(&file)) == folded(&set.puzzle);
    folded(&set.student) == folded(student)
        && (is_named(question.file.clone()) || is_named(stem()))
        && set.algorithm.is_none_or(|method| method.0 == question.key.algorithm.method())
}

/// The overrides that match no answer, which is most likely a misspelling.
pub fn unused_overrides<'a>(grading: &'a Grading, students: &[Student], exam: &Exam) -> Vec<&'a Override> {
    let is_used = |set: &Override| {
        students.iter().any(|student| exam.questions.iter().any(|question| applies(set, &student.name, question)))
    };
    grading.overrides.iter().filter(|set| !is_used(set)).collect()
}
