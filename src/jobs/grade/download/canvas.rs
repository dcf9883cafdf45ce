//! Canvas: a flat zip, whose names have one of these forms.
//!
//! | name | what it is |
//! |---|---|
//! | `lastfirst_USERID_FILEID_name.ext` | an upload; `_LATE` may follow the student's name |
//! | `lastfirst_USERID_text.html` | a typed answer |
//! | `lastfirstUSERID_question_N_FILEID_name.ext` | an upload to a quiz |
//! | `anon_CODE_FILEID_name.ext` | an upload under anonymous grading; `LATE_` may come first |
//!
//! A group's name and a file's name may hold numbers too, so one path may be read in several ways. The roster decides.

use std::collections::HashMap;

use super::form::AnswerFormat;
use super::names::{is_number, split_top, top_folder};
use super::person_name;
use super::placement::{Identity, NamingScheme, Placement};
use super::roster_format::{MaximumIn, RosterFormat, Unit, has_any};

pub const ROSTER: RosterFormat = RosterFormat {
    is_header: |cells| {
        has_any(cells, &["ID"])
            && has_any(cells, &["Student", "LastName"])
            && has_any(cells, &["Section", "SIS Login ID"])
    },
    kept: Some(&[
        "Student",
        "LastName",
        "FirstName",
        "ID",
        "SIS User ID",
        "SIS Login ID",
        "Integration ID",
        "Root Account",
        "Section",
    ]),
    assignment: assignment_title,
    maximum: MaximumIn::Row("Points Possible"),
    unit: |_| Unit::Points,
};

/// Reads a header such as `Puzzles (88)`.
fn assignment_title(header: &str) -> Option<&str> {
    let (title, id) = header.strip_suffix(')')?.rsplit_once(" (")?;
    is_number(id).then_some(title)
}

/// A number of up to this many digits may be a team's or a copy's. Canvas's ids are usually longer.
const SHORT_NUMBER_DIGITS: usize = 2;
const ANONYMOUS_CODE_LENGTH: usize = 5;

/// One way to take a name apart.
#[derive(Clone)]
struct Reading<'a> {
    student: String,
    /// Anonymous grading hides it.
    user_id: Option<&'a str>,
    is_late: bool,
    /// The position of the file's id among the parts of the name. A typed answer has its page there instead.
    file_at: usize,
}

impl Reading<'_> {
    /// Canvas takes the first two numbers of an uploaded name for the user's id and the file's. So a number in a
    /// group's name must not stand alone. A typed answer has no file that could take feedback.
    fn feedback_path(&self, parts: &[&str], is_folder: bool) -> Option<String> {
        let (file_id, name) = parts[self.file_at..].split_first().filter(|(file_id, _)| is_number(file_id))?;
        let has_a_number = self.student.is_empty() || self.student.split('_').any(is_number);
        let student = if has_a_number { format!("{}-", self.student.replace('_', "-")) } else { self.student.clone() };
        let late = if self.is_late { "_LATE" } else { "" };
        // A folder is a zip that someone has unpacked.
        let extension = if is_folder { ".zip" } else { "" };
        Some(format!("{student}{late}_{}_{file_id}_{}{extension}", self.user_id?, name.join("_")))
    }
}

pub struct Canvas<'a> {
    /// Each student's name on the roster, by their id.
    pub users: &'a HashMap<String, String>,
}

impl NamingScheme for Canvas<'_> {
    fn place(&self, path: &str) -> Option<Placement> {
        let (top, _) = split_top(path);
        let parts: Vec<&str> = top.split('_').collect();
        let readings = self.readings(&parts);
        let reading = readings.last()?;

        let user_ids: Vec<&str> = readings.iter().filter_map(|reading| reading.user_id).collect();
        let owner = match user_ids[..] {
            [] => reading.student.clone(),
            [user_id] => user_id.to_owned(),
            // The roster will find several students for this, and hold it.
            _ => parts[..reading.file_at].join("_"),
        };
        let student = if reading.student.is_empty() { &owner } else { &reading.student };

        let is_typed = is_typed_answer(parts[reading.file_at]);
        let name_at = if is_typed { reading.file_at } else { reading.file_at + 1 };
        // The path goes on after the upload's name if someone has unpacked a zip there.
        let name = path.splitn(name_at + 1, '_').last()?;
        Some(Placement {
            folder: top_folder(path),
            original_name: without_copy_number(name),
            form: if is_typed { AnswerFormat::Page } else { AnswerFormat::Plain },
            upload: parts[reading.file_at].parse().unwrap_or(0),
            is_late: Some(reading.is_late),
            feedback_path: reading.feedback_path(&parts, top != path).filter(|_| user_ids.len() == 1),
            ..Placement::new(&owner, Identity::new(student, &user_ids), name)
        })
    }
}

impl Canvas<'_> {
    /// The readings that the roster leaves open. There is more than one only if it cannot decide.
    fn readings<'a>(&self, parts: &[&'a str]) -> Vec<Reading<'a>> {
        let of_quiz = quiz_readings(parts);
        let of_upload = upload_readings(parts);
        let name_on_roster = |reading: &Reading| self.users.get(reading.user_id?);
        let has_own_name =
            |reading: &&Reading| name_on_roster(reading).is_some_and(|name| person_name::agree(&reading.student, name));
        if let Some(confirmed) = of_quiz.iter().chain(&of_upload).find(has_own_name) {
            return vec![confirmed.clone()];
        }
        // Without the name to confirm it, only the whole number is taken for a quiz's id.
        if let Some(reading) = anonymous_reading(parts).or_else(|| of_quiz.into_iter().next()) {
            return vec![reading];
        }
        let (on_roster, others): (Vec<_>, Vec<_>) =
            of_upload.into_iter().partition(|reading| name_on_roster(reading).is_some());
        if !on_roster.is_empty() {
            return on_roster;
        }
        Vec::from_iter(others.into_iter().find(|reading| !takes_team_number_for_id(reading, parts)))
    }
}

fn is_typed_answer(part: &str) -> bool {
    matches!(part, "text.html" | "link.html")
}

/// Whether these parts are a typed answer's page, or a file's id and its name.
fn is_file(parts: &[&str]) -> bool {
    match parts {
        [page, ..] if is_typed_answer(page) => true,
        [file_id, _name, ..] => is_number(file_id),
        _ => false,
    }
}

/// A reading for each number that could be the user's id.
fn upload_readings<'a>(parts: &[&'a str]) -> Vec<Reading<'a>> {
    let mut readings = Vec::new();
    for (id_at, &user_id) in parts.iter().enumerate() {
        if !is_number(user_id) || !is_file(&parts[id_at + 1..]) {
            continue;
        }
        // Some downloads leave the student's name out. A short number or a date at the start is not enough for that.
        if id_at == 0 && (user_id.len() <= SHORT_NUMBER_DIGITS || is_number(parts[parts.len() - 1])) {
            continue;
        }
        let (student, is_late) = match &parts[..id_at] {
            [student @ .., "LATE"] => (student, true),
            [student @ .., "late"] if !student.is_empty() => (student, true),
            student => (student, false),
        };
        readings.push(Reading { student: student.join("_"), user_id: Some(user_id), is_late, file_at: id_at + 1 });
    }
    readings
}

/// In `team_2_101_9001_p1.txt`, the `2` belongs to the name, because two longer ids follow it.
fn takes_team_number_for_id(reading: &Reading, parts: &[&str]) -> bool {
    let [number, user_id, file_id, _name, ..] = parts[reading.file_at - 1..] else { return false };
    number.len() <= SHORT_NUMBER_DIGITS
        && user_id.len() > SHORT_NUMBER_DIGITS
        && file_id.len() >= user_id.len()
        && is_number(file_id)
}

/// Nothing separates the name from the id here, and a name may end in digits. The longest id comes first.
fn quiz_readings<'a>(parts: &[&'a str]) -> Vec<Reading<'a>> {
    let is_question = |at: usize| match &parts[at..] {
        ["question", number, file @ ..] => is_number(number) && is_file(file),
        _ => false,
    };
    let Some(question_at) = (1..parts.len()).find(|&at| is_question(at)) else { return Vec::new() };
    let before = &parts[..question_at - 1];
    // In `ada_101_9001_hw1_question_2_3_a.txt`, the question is a part of the student's own name for the file.
    if before.windows(2).any(|pair| pair.iter().all(|part| is_number(part))) {
        return Vec::new();
    }
    let name_and_id = parts[question_at - 1];
    let first_digit = name_and_id.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let reading = |cut: usize| Reading {
        student: [before, &[&name_and_id[..cut]]].concat().join("_"),
        user_id: Some(&name_and_id[cut..]),
        is_late: false,
        file_at: question_at + 2,
    };
    (first_digit..name_and_id.len()).map(reading).collect()
}

fn anonymous_reading<'a>(parts: &[&str]) -> Option<Reading<'a>> {
    let is_late = parts[0] == "LATE";
    let anon_at = usize::from(is_late);
    let ["anon", code, file @ ..] = &parts[anon_at..] else { return None };
    let reading = Reading { student: format!("anon_{code}"), user_id: None, is_late, file_at: anon_at + 2 };
    (code.len() == ANONYMOUS_CODE_LENGTH && is_file(file)).then_some(reading)
}

/// Canvas puts `-1` or `-2` before the extension of a name that the student has used before.
fn without_copy_number(path: &str) -> Option<String> {
    let (upload, _) = split_top(path);
    let (stem, ending) = path.split_at(upload.rfind('.').unwrap_or(upload.len()));
    let (original_stem, digits) = stem.rsplit_once('-')?;
    let is_copy_number = is_number(digits) && digits.len() <= SHORT_NUMBER_DIGITS && !digits.starts_with('0');
    is_copy_number.then(|| format!("{original_stem}{ending}"))
}
