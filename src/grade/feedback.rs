//! The text that a student gets back.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::Marks;
use crate::support::text::{folded, line_start, printable};

/// The marks puzzle by puzzle, under the line `title: points`.
pub fn feedback(title: &str, marks: &Marks) -> String {
    let mut text = format!("{}: {} of {} points\n", line_start(title), marks.points(), marks.max_points());
    if let Some(convention) = marks.convention {
        text += &format!("Directions were read as the {}'s.\n", convention.owner());
    }
    for puzzle in
        marks.marks.chunk_by(|a, b| (&a.question.file, a.question.part) == (&b.question.file, b.question.part))
    {
        text += &format!("\n{}\n", line_start(&puzzle[0].question.puzzle()));
        for mark in puzzle {
            let verdict = mark.verdict.map_or("not marked", |verdict| verdict.name());
            text += &format!(
                "  {}: {verdict}, {} of {}\n    {}\n",
                mark.question.key.algorithm,
                mark.points,
                mark.max_points,
                line_start(&mark.message)
            );
        }
    }
    if !marks.notes.is_empty() {
        text += "\nFiles that were not marked\n";
        text.extend(marks.notes.iter().map(|note| format!("  {}\n", printable(note))));
    }
    text
}

fn is_a_windows_device(stem: &str) -> bool {
    let stem = stem.trim_end().to_ascii_lowercase();
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit());
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

/// Gives each student a file name that is safe on every system and that no one else has.
#[derive(Default)]
pub struct FeedbackNames(HashSet<String>);

impl FeedbackNames {
    pub fn next(&mut self, student: &str) -> String {
        let safe = |c: char| if c.is_alphanumeric() || " -_.,@+()'".contains(c) { c } else { '_' };
        let mut stem: String = student.trim_start_matches('.').nfc().take(60).map(safe).collect();
        if is_a_windows_device(stem.split('.').next().unwrap_or("")) {
            stem.insert(0, '_');
        }
        let mut names =
            (1..).map(|copy| if copy == 1 { format!("{stem}.txt") } else { format!("{stem} ({copy}).txt") });
        names.find(|name| self.0.insert(folded(name))).expect("the names are endless")
    }

    pub fn was_given(&self, name: &str) -> bool {
        self.0.contains(&folded(name))
    }
}
