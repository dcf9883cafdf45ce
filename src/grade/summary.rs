//! The class on a terminal: a table, the puzzles failed most, and what the assistant should know.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::class::Class;
use super::marks::Marks;
use crate::support::text::{counted, line_start};
use crate::verdict::Verdict;

const MOST_FAILED: usize = 5;

type Faults = BTreeMap<Verdict, usize>;

fn listed(faults: &Faults) -> String {
    faults.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect::<Vec<_>>().join(", ")
}

impl Class {
    /// The summary that `grade` shows.
    pub fn summary(&self) -> String {
        let width =
            self.students.iter().map(|marks| line_start(&marks.student).width()).fold("student".len(), usize::max);
        let mut text = format!("{:width$}  {:>13}  {:10}  not correct\n", "student", "points", "directions");
        let mut by_question = BTreeMap::<usize, Faults>::new();
        for (student, marks) in self.roll.iter().zip(&self.students) {
            let mut own = Faults::new();
            for mark in marks.marks.iter().filter(|mark| mark.verdict != Verdict::Correct) {
                *own.entry(mark.verdict).or_default() += 1;
                *by_question.entry(mark.question).or_default().entry(mark.verdict).or_default() += 1;
            }
            let (name, points) = (line_start(&marks.student), format!("{} / {}", marks.points(), marks.max_points()));
            let (padding, directions) =
                (" ".repeat(width - name.width()), marks.convention.map_or("-", |it| it.owner()));
            let faults = if student.submission.is_none() { "handed in nothing".to_owned() } else { listed(&own) };
            text += &(format!("{name}{padding}  {points:>13}  {directions:10}  {faults}").trim_end().to_owned() + "\n");
        }

        let mut failed: Vec<_> =
            by_question.iter().map(|(&index, faults)| (faults.values().sum::<usize>(), index, faults)).collect();
        failed.sort_by_key(|&(count, ..)| std::cmp::Reverse(count));
        text += if failed.is_empty() { "" } else { "\nFailed most\n" };
        for (count, index, faults) in failed.into_iter().take(MOST_FAILED) {
            let question = &self.exam.questions[index];
            let title = line_start(&format!("{} {}", question.puzzle, question.algorithm_name()));
            text += &format!("  {title}: {count} of {} ({})\n", self.students.len(), listed(faults));
        }
        let advice: String = self.advice().map(|line| format!("  {line}\n")).collect();
        let advice = if advice.is_empty() { advice } else { format!("\nAbout the rubric\n{advice}") };
        let mean = self.students.iter().map(Marks::points).sum::<f64>() / self.students.len().max(1) as f64;
        text + &advice + &format!("\n{}, {mean:.1} points on average.\n", counted(self.students.len(), "student"))
    }

    fn advice(&self) -> impl Iterator<Item = String> {
        let mut changes = BTreeMap::<&str, usize>::new();
        for setting in self.students.iter().flat_map(|marks| &marks.would_change) {
            *changes.entry(setting).or_default() += 1;
        }
        let change = |(setting, students)| {
            format!("`{setting}` under [grading] would change the marks of {}.", counted(students, "student"))
        };
        let blind = "These puzzles cannot tell BFS from Dijkstra, as BFS's path is a cheapest one on each; \
                     add some with `tilesolve generate --cheapest-is-longer`.";
        changes.into_iter().map(change).chain(self.exam.mistakes_bfs_for_dijkstra().then(|| blind.to_owned()))
    }
}
