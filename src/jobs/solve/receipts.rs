//! What `--resume` knows of earlier runs.
//!
//! A solution file does not say under which move order it was made, and its format is fixed. So each complete one
//! leaves a receipt in the cache: a hash of its puzzles, its settings and its own bytes. A receipt names no path
//! and can never go stale, and a lost one only costs a search.

use std::collections::HashSet;
use std::fs::{self, File};
use std::hash::Hash;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

use crate::config::Settings;
use crate::project::LoadedFile;
use crate::puzzle::Puzzle;
use crate::support::size::MIB;

const FILES: [&str; 2] = ["receipts", "receipts.old"];
/// A million receipts. A file of this size becomes the old one, in place of the one before.
const LARGEST: u64 = 32 * MIB;

/// The hashes of one solution file while it is written.
pub struct Receipt {
    /// Of the puzzles and the settings.
    question: Xxh3,
    /// Of the solution file's bytes.
    answer: Xxh3,
}

impl Receipt {
    pub fn new(settings: &Settings) -> Self {
        let mut question = Xxh3::new();
        (env!("CARGO_PKG_VERSION"), settings.order, settings.notation.name()).hash(&mut question);
        Self { question, answer: Xxh3::new() }
    }

    pub fn add_puzzle(&mut self, puzzle: &Puzzle, settings: &Settings) {
        (puzzle.start(), puzzle.goal(), settings.algorithms.for_shape(puzzle.shape())).hash(&mut self.question);
    }

    pub fn add_text(&mut self, bytes: &[u8]) {
        self.answer.update(bytes);
    }

    fn digest(mut self) -> u128 {
        self.question.update(&self.answer.digest128().to_le_bytes());
        self.question.digest128()
    }

    /// The receipt that `solution` has if it was made from `file`.
    fn of(file: &LoadedFile, solution: &Path, settings: &Settings) -> Option<Self> {
        // Opening a pipe would block.
        if !solution.is_file() {
            return None;
        }
        let mut reader = BufReader::new(File::open(solution).ok()?);
        let mut receipt = Self::new(settings);
        for instance in file.content.as_ref().ok()?.instances() {
            receipt.add_puzzle(&instance.puzzle.ok()?, settings);
        }
        while let bytes @ [_, ..] = reader.fill_buf().ok()? {
            let count = bytes.len();
            receipt.add_text(bytes);
            reader.consume(count);
        }
        Some(receipt)
    }
}

pub fn clear(cache: &Path) -> io::Result<()> {
    for file in FILES.map(|name| cache.join(name)) {
        if file.is_file() {
            fs::remove_file(file)?;
        }
    }
    Ok(())
}

pub struct Receipts {
    folder: PathBuf,
    journal: File,
}

impl Receipts {
    pub fn open(settings: &Settings) -> io::Result<Self> {
        let folder = settings.table_cache.clone().ok_or_else(|| io::Error::other("there is no cache"))?;
        let [current, old] = FILES.map(|name| folder.join(name));
        if current.metadata().is_ok_and(|file| file.len() > LARGEST) {
            fs::rename(&current, old)?;
        }
        fs::create_dir_all(&folder)?;
        Ok(Self { journal: File::options().create(true).append(true).open(current)?, folder })
    }

    /// One append, so that parallel runs can share the file. It begins its own line, in case the last was cut short.
    pub fn keep(&self, receipt: Receipt) {
        let _ = (&self.journal).write_all(format!("\n{:032x}", receipt.digest()).as_bytes());
    }

    /// The receipts of all earlier runs.
    pub fn known(&self) -> KnownReceipts {
        let mut digests = HashSet::new();
        for name in FILES {
            let text = fs::read(self.folder.join(name)).unwrap_or_default();
            let lines = text.split(|&byte| byte == b'\n').filter_map(|line| str::from_utf8(line).ok());
            digests.extend(lines.filter_map(|line| u128::from_str_radix(line, 16).ok()));
        }
        KnownReceipts(digests)
    }
}

pub struct KnownReceipts(HashSet<u128>);

impl KnownReceipts {
    /// Whether a solution file is complete, and was made from this file under these settings.
    pub fn is_solved(&self, file: &LoadedFile, solution: &Path, settings: &Settings) -> bool {
        Receipt::of(file, solution, settings).is_some_and(|receipt| self.0.contains(&receipt.digest()))
    }
}
