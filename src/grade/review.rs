//! What a person should look at: `review.csv`.

use std::collections::HashMap;

use super::class::Class;
use crate::output::csv;

pub const HEADER: &str = "count,student,puzzle,algorithm,file,line,excerpt,reason\n";

/// Keeps each cell well within the 32,767 characters that a spreadsheet holds.
const MOST_IN_A_ROW: usize = 100;

/// All its text is printable.
#[derive(Debug, Clone, Default)]
pub struct Review {
    pub question: Option<usize>,
    pub file: String,
    pub line: Option<usize>,
    pub excerpt: String,
    /// The same for identical cases, so it names no student and no file.
    pub reason: String,
}

impl Review {
    pub fn of_file(file: &str, reason: &str) -> Self {
        Self { file: file.to_owned(), reason: reason.to_owned(), ..Self::default() }
    }
}

/// Cases with one excerpt and one reason share a row, the commonest first.
pub fn rows(class: &Class) -> Vec<String> {
    let (mut groups, mut places) = (Vec::<Vec<(&str, &Review)>>::new(), HashMap::new());
    for marks in &class.students {
        for review in &marks.reviews {
            let place = *places.entry((&review.excerpt, &review.reason)).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push((&marks.student, review));
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let row = |cases: &[(&str, &Review)]| {
        let list = |cell: &dyn Fn(&str, &Review) -> Option<String>| {
            let mut seen = std::collections::HashSet::new();
            let cells = cases.iter().filter_map(|(student, review)| cell(student, review));
            cells.filter(|cell| !cell.is_empty() && seen.insert(cell.clone())).collect::<Vec<_>>().join(" | ")
        };
        let question = |review: &Review| review.question.map(|index| &class.exam.questions[index]);
        csv::row([
            cases.len().to_string(),
            list(&|student, _| Some(student.to_owned())),
            list(&|_, review| Some(question(review)?.puzzle.clone())),
            list(&|_, review| Some(question(review)?.algorithm_name())),
            list(&|_, review| Some(review.file.clone())),
            list(&|_, review| Some(review.line?.to_string())),
            cases[0].1.excerpt.clone(),
            cases[0].1.reason.clone(),
        ])
    };
    groups.iter().flat_map(|group| group.chunks(MOST_IN_A_ROW)).map(row).collect()
}
