//! The class list, which shows who handed in nothing.

use std::collections::HashSet;

use super::Student;
use crate::support::text::{folded, joined, quoted};

const HEADER_WORDS: &[&str] =
    &["student", "name", "id", "sid", "login", "user", "username", "email", "netid", "folder"];

/// Adds those on the roster who have no folder, and returns warnings about rows and folders that do not fit.
///
/// The column that matches the most folders is the one that names the students.
pub fn add_absentees(roster: &str, students: &mut Vec<Student>) -> Result<Vec<String>, csv::Error> {
    let roster = roster.strip_prefix("sep=").and_then(|rest| rest.get(1..)).unwrap_or(roster).trim_start();
    let first_line = roster.lines().next().unwrap_or("");
    let delimiter =
        [b'\t', b';', b','].into_iter().max_by_key(|&sign| first_line.bytes().filter(|&byte| byte == sign).count());
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter.unwrap_or(b','));
    let rows: Vec<csv::StringRecord> = reader.from_reader(roster.as_bytes()).records().collect::<Result<_, _>>()?;

    let present: HashSet<String> = students.iter().map(|student| folded(&student.name)).collect();
    let is_present = |name: &str| present.contains(&folded(name));
    let columns = rows.iter().map(csv::StringRecord::len).max().unwrap_or(0);
    let matches = |&column: &usize| rows.iter().filter(|row| row.get(column).is_some_and(is_present)).count();
    let column = (0..columns).rev().max_by_key(matches).unwrap_or(0);
    let is_header = |row: &csv::StringRecord| {
        let is_label = |cell: &str| {
            !cell.contains(char::is_numeric)
                && cell.split([' ', '_']).any(|word| HEADER_WORDS.contains(&word.to_lowercase().as_str()))
        };
        !row.iter().any(is_present) && row.iter().any(is_label)
    };

    let (mut listed, mut warnings) = (HashSet::new(), Vec::new());
    for row in &rows[usize::from(rows.first().is_some_and(is_header))..] {
        let name = row.get(column).unwrap_or("");
        if name.is_empty() && !row.as_slice().is_empty() {
            warnings.push(format!(
                "the row {} has nothing in column {}, so it is left out",
                quoted(&joined(row, ",")),
                column + 1
            ));
        } else if !name.is_empty() && listed.insert(folded(name)) && !is_present(name) {
            students.push(Student { name: name.to_owned(), folder: None });
        }
    }
    students.sort_by(|a, b| a.name.cmp(&b.name));
    if present.is_disjoint(&listed) && !present.is_empty() {
        warnings.push("no column names any student's folder; add one that does".to_owned());
    } else {
        let strangers = students.iter().filter(|student| !listed.contains(&folded(&student.name)));
        warnings.extend(
            strangers.map(|student| format!("{} has a folder but is not on the roster", quoted(&student.name))),
        );
    }
    Ok(warnings)
}
