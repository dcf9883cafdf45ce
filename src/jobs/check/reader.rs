//! Reads a golden one puzzle at a time, without its line ends and trailing spaces.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor};
use std::path::Path;

use crate::output::solution::{PuzzleEntry, ResultSection, is_puzzle_title};
use crate::search::split_heading;
use crate::text;

pub struct GoldenReader {
    bytes: Box<dyn BufRead + Send>,
    /// The lines that have been read but not yet used. The next one is last.
    ahead: Vec<String>,
    lines_read: usize,
}

impl GoldenReader {
    /// Returns `None` if there is no such golden.
    pub fn open(path: &Path) -> io::Result<Option<Self>> {
        let metadata = match fs::metadata(path) {
            Ok(metadata) => metadata,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(error),
        };
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        Ok(Some(Self { bytes: open_as_utf8(path)?, ahead: Vec::new(), lines_read: 0 }))
    }

    /// The number of lines before the next entry.
    pub fn lines_used(&self) -> usize {
        self.lines_read - self.ahead.len()
    }

    /// The next puzzle's part of the golden.
    pub fn next_entry(&mut self) -> io::Result<Option<PuzzleEntry>> {
        let mut entry = PuzzleEntry::default();
        while let Some(line) = self.next_line()? {
            if is_puzzle_title(&line) && !is_empty(&entry) {
                self.ahead.push(line);
                break;
            }
            append_line(&mut entry, &line);
        }
        if is_empty(&entry) {
            return Ok(None);
        }
        drop_final_empty_lines(&mut entry.head);
        for section in &mut entry.sections {
            drop_final_empty_lines(&mut section.text);
        }
        Ok(Some(entry))
    }

    fn next_line(&mut self) -> io::Result<Option<String>> {
        if self.ahead.is_empty() {
            self.read_ahead()?;
        }
        Ok(self.ahead.pop())
    }

    /// Reads up to the next line feed. That may give several lines, because a carriage return also ends a line.
    fn read_ahead(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.bytes.read_until(b'\n', &mut bytes)?;
        if bytes.is_empty() {
            return Ok(());
        }
        let text = String::from_utf8_lossy(&bytes);
        for line in text.trim_end().rsplit('\r') {
            self.ahead.push(line.trim_end().to_owned());
            self.lines_read += 1;
        }
        Ok(())
    }
}

/// Opens a golden. One that begins as plain ASCII, as ours do, is read piece by piece. Any other was saved by an
/// editor, and is decoded as a whole.
fn open_as_utf8(path: &Path) -> io::Result<Box<dyn BufRead + Send>> {
    let mut file = BufReader::new(File::open(path)?);
    let is_ascii = file.fill_buf()?.iter().all(|&byte| byte.is_ascii() && byte != 0);
    if is_ascii {
        return Ok(Box::new(file));
    }
    let bytes = fs::read(path)?;
    let decoded = text::decode(&bytes).map_err(io::Error::other)?;
    Ok(Box::new(Cursor::new(decoded)))
}

fn is_empty(entry: &PuzzleEntry) -> bool {
    entry.head.is_empty() && entry.sections.is_empty()
}

/// A heading begins a new section. Any other line joins the last section, or the head if there is no section yet.
fn append_line(entry: &mut PuzzleEntry, line: &str) {
    if split_heading(line).is_some() {
        entry.sections.push(ResultSection { text: String::new() });
    }
    let text = match entry.sections.last_mut() {
        Some(section) => &mut section.text,
        None => &mut entry.head,
    };
    let is_leading_empty_line = text.is_empty() && line.is_empty();
    if !is_leading_empty_line {
        text.push_str(line);
        text.push('\n');
    }
}

/// Every line of `text` ends with a line break, and the last one that is not empty keeps it.
fn drop_final_empty_lines(text: &mut String) {
    text.truncate(text.trim_end().len() + "\n".len());
}
