//! The class as a whole: the gradebook's rows, the table, and the puzzles failed most.

use unicode_width::UnicodeWidthStr;

use super::marks::rounded;
use super::{Exam, Marks, Student};
use crate::output::csv;
use crate::support::text::{counted, line_start};
use crate::verdict::Verdict;

const MOST_FAILED: usize = 5;

/// Takes the students one at a time, and keeps only counts.
pub struct ClassSummary<'a> {
    exam: &'a Exam,
    name_width: usize,
    students: usize,
    points: f64,
    /// For each question, how often each verdict was given.
    verdicts: Vec<[usize; Verdict::ALL.len()]>,
}

impl<'a> ClassSummary<'a> {
    pub fn new(exam: &'a Exam, students: &[Student]) -> Self {
        let name_width =
            students.iter().map(|student| line_start(&student.name).width()).fold("student".len(), usize::max);
        Self { exam, name_width, students: 0, points: 0.0, verdicts: vec![Default::default(); exam.questions.len()] }
    }

    pub fn gradebook_header(&self) -> String {
        let fixed = ["student", "points", "max_points"].map(String::from);
        csv::row(fixed.into_iter().chain(self.exam.questions.iter().map(|question| question.title())))
    }

    pub fn gradebook_row(student: &Student, marks: &Marks) -> String {
        let each = marks.marks.iter().map(|mark| mark.verdict.map(|_| mark.points.to_string()).unwrap_or_default());
        csv::row(
            [student.name.clone(), marks.points().to_string(), marks.max_points().to_string()].into_iter().chain(each),
        )
    }

    pub fn table_header(&self) -> String {
        format!("{:1$}  {2:>13}  {3:10}  not correct\n", "student", self.name_width, "points", "directions")
    }

    /// Counts a student in, and returns their row of the table.
    pub fn add(&mut self, student: &Student, marks: &Marks) -> String {
        self.students += 1;
        self.points += marks.points();
        let mut own = [0; Verdict::ALL.len()];
        for (counts, verdict) in
            self.verdicts.iter_mut().zip(&marks.marks).filter_map(|(counts, mark)| Some((counts, mark.verdict?)))
        {
            counts[verdict as usize] += 1;
            own[verdict as usize] += 1;
        }
        let name = line_start(&student.name);
        let padding = " ".repeat(self.name_width - name.width());
        let points = format!("{} / {}", marks.points(), marks.max_points());
        let directions = marks.convention.map_or("-", |convention| convention.owner());
        let faults = if student.folder.is_none() { "handed in nothing".to_owned() } else { faults(&own) };
        format!("{name}{padding}  {points:>13}  {directions:10}  {faults}").trim_end().to_owned() + "\n"
    }

    pub fn closing(&self) -> String {
        let failures = |counts: &[usize]| counts.iter().sum::<usize>() - counts[Verdict::Correct as usize];
        let mut questions: Vec<_> =
            self.exam.questions.iter().zip(&self.verdicts).filter(|(_, counts)| failures(*counts) > 0).collect();
        questions.sort_by_key(|(_, counts)| std::cmp::Reverse(failures(*counts)));
        let mut text = if questions.is_empty() { String::new() } else { "\nFailed most\n".to_owned() };
        for (question, counts) in questions.into_iter().take(MOST_FAILED) {
            text += &format!(
                "  {}: {} of {} ({})\n",
                line_start(&question.title()),
                failures(counts),
                self.students,
                faults(counts)
            );
        }
        let mean = rounded(self.points / self.students.max(1) as f64);
        text + &format!("\n{}, {mean:.1} points on average.\n", counted(self.students, "student"))
    }
}

fn faults(counts: &[usize]) -> String {
    let given = Verdict::ALL.iter().zip(counts).filter(|&(&verdict, &count)| verdict != Verdict::Correct && count > 0);
    given.map(|(verdict, count)| format!("{count} {verdict}")).collect::<Vec<_>>().join(", ")
}
