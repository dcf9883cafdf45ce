//! Finds the students and their files. Links are never followed.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::matching::{Matcher, is_program};
use super::{AnswerFile, Exam, Paper};
use crate::batch::is_clutter;
use crate::input::{self, ParseError};
use crate::support::size::{MIB, Size};
use crate::support::text::shown;

/// Room for a DFS path of 100,000 moves printed board by board.
const LARGEST_ANSWER: u64 = 32 * MIB;

#[derive(Debug, Clone)]
pub struct Student {
    pub name: String,
    /// `None` for someone on the roster who handed in nothing.
    pub folder: Option<PathBuf>,
}

/// The students in `folder`, by name, and the files that lie loose beside them.
pub fn students(folder: &Path) -> io::Result<(Vec<Student>, Vec<PathBuf>)> {
    let (mut students, mut loose) = (Vec::new(), Vec::new());
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        match path.file_name().filter(|name| !is_clutter(name)) {
            Some(name) if path.is_dir() => {
                students.push(Student { name: name.to_string_lossy().into_owned(), folder: Some(path) })
            }
            Some(_) => loose.push(path),
            None => {}
        }
    }
    Ok((students, loose))
}

impl Student {
    /// Reads and judges everything that the student handed in, one file at a time.
    pub fn paper<'a>(&self, exam: &'a Exam, mut paper: Paper<'a>) -> Paper<'a> {
        let Some(folder) = &self.folder else { return paper };
        if folder.is_symlink() {
            paper.refuse_all("The submission is a symbolic link, which is not followed.");
            return paper;
        }
        let matcher = Matcher::new(exam);
        for path in &files(folder) {
            let relative = path.strip_prefix(folder).unwrap_or(path);
            match matcher.identify(relative) {
                Some((sheet, method)) => paper.add(
                    &exam.sheets[sheet],
                    AnswerFile { name: shown(relative), method, is_program: is_program(path), text: read(path) },
                ),
                None => paper.notes.push(format!("unmatched: {} {}", shown(relative), why_unmatched(path))),
            }
        }
        paper
    }
}

fn why_unmatched(path: &Path) -> &'static str {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "zip" | "rar" | "7z" | "tar" | "gz" | "tgz" => "is an archive; unpack it",
        _ if is_program(path) => "is a program, which is never run",
        _ => "names no one puzzle; if it is an answer, put its puzzle's name in its own",
    }
}

/// Everything under `folder`, in the order of precedence: programs last, else the shallower first, else by name.
fn files(folder: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let path_of = |entry: Result<DirEntry, walkdir::Error>| match entry {
        Ok(entry) => (!entry.file_type().is_dir()).then(|| entry.into_path()),
        Err(error) => Some(error.path().unwrap_or(folder).to_owned()),
    };
    let mut files: Vec<PathBuf> =
        walk.filter_entry(|entry| !is_clutter(entry.file_name())).filter_map(path_of).collect();
    files.sort_by_key(|path| (is_program(path), path.iter().count()));
    files
}

fn read(path: &Path) -> Result<String, ParseError> {
    match path.symlink_metadata() {
        Ok(found) if found.is_symlink() => Err(ParseError::new("is a symbolic link, which is not followed")),
        Ok(found) if found.len() > LARGEST_ANSWER => {
            Err(ParseError::new(format!("is larger than {}", Size(LARGEST_ANSWER))))
        }
        _ => input::read_text(path),
    }
}
