//! The class list, which shows who handed in nothing.

use std::collections::HashSet;

use super::Student;

const HEADER_WORDS: &[&str] =
    &["student", "name", "id", "sid", "login", "user", "username", "email", "netid", "folder"];

/// Adds those on the roster who have no folder, and returns the names that are not on it.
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

    let present: HashSet<String> = students.iter().map(|student| student.name.to_lowercase()).collect();
    let is_present = |name: &str| present.contains(&name.to_lowercase());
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

    let mut listed = HashSet::new();
    let body = &rows[usize::from(rows.first().is_some_and(is_header))..];
    for name in body.iter().filter_map(|row| row.get(column)).filter(|name| !name.is_empty()) {
        if listed.insert(name.to_lowercase()) && !is_present(name) {
            students.push(Student { name: name.to_owned(), folder: None });
        }
    }
    students.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(students
        .iter()
        .map(|student| student.name.clone())
        .filter(|name| !listed.contains(&name.to_lowercase()))
        .collect())
}
