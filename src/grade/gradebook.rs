//! `gradebook.csv`: a row for each student, and a column for each question.

use super::class::Class;
use crate::output::csv;

pub const BEGINNING: &str = "student,points,max_points";

/// The columns `id` and `late` come last, and only where the download or the roster shows them.
pub fn text(class: &Class) -> String {
    let questions: Vec<usize> =
        (0..class.exam.questions.len()).filter(|index| !class.left_out.contains_key(index)).collect();
    let has_ids = class.layout.is_a_system() && class.roll.iter().any(|student| student.id.is_some());
    let has_lateness = class.roll.iter().any(|student| student.is_late.is_some());
    let titles = questions.iter().map(|&index| class.exam.questions[index].title());
    let extras = [has_ids.then_some("id"), has_lateness.then_some("late")];
    let mut text = csv::row(
        BEGINNING.split(',').map(String::from).chain(titles).chain(extras.into_iter().flatten().map(String::from)),
    );
    for (student, marks) in class.roll.iter().zip(&class.students) {
        let mut own = marks.marks.iter().peekable();
        let points = questions
            .iter()
            .map(|&index| own.next_if(|mark| mark.question == index).map(|mark| mark.points.to_string()));
        let late = student.is_late.map_or("", |is_late| if is_late { "yes" } else { "no" });
        let extras = [has_ids.then(|| student.id.clone().unwrap_or_default()), has_lateness.then(|| late.to_owned())];
        let totals = [marks.student.clone(), marks.points().to_string(), marks.max_points().to_string()];
        text += &csv::row(
            totals.into_iter().chain(points.map(Option::unwrap_or_default)).chain(extras.into_iter().flatten()),
        );
    }
    csv::for_spreadsheets(text)
}
