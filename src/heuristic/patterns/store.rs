//! Tables on disk. A file is one line of text, which names the version, the subject and a checksum,
//! and then the data. Data is used only after all of it has been checked.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use memmap2::MmapMut;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::table::allocate;
use crate::support::atomic_file::AtomicFile;
use crate::support::size::Size;
use crate::support::temporary::is_temporary;

/// Raise the version whenever the numbering or the meaning of entries changes.
const SIGNATURE: &str = "tilesolve-table version=1 ";
const EXTENSION: &str = "tilesolve-table";

/// Each block is hashed while it is still in the cache, and each thread reads many in a row.
const BLOCK: usize = 1 << 18;
const STRIPE: usize = 1 << 22;

/// What a table is of. It displays as everything that the table depends on, on one line.
pub(super) trait Subject: fmt::Display {
    /// How its file's name begins, such as `4x4-unit-6-tiles`.
    fn stem(&self) -> String;
}

/// The cache folder.
#[derive(Debug, Clone)]
pub struct Store {
    folder: PathBuf,
}

pub enum Loaded {
    Valid(MmapMut),
    Absent,
    /// Truncated, damaged, unreadable or of another version.
    Invalid,
}

/// A file of ours in the cache.
pub struct StoredFile {
    pub path: PathBuf,
    pub bytes: u64,
}

impl StoredFile {
    pub fn remove(&self) -> io::Result<()> {
        fs::remove_file(&self.path)
    }

    /// Whether it is a whole table in this version's format, as far as its beginning shows.
    pub fn is_current(&self) -> bool {
        let mut start = [0; SIGNATURE.len()];
        let is_read = File::open(&self.path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
        is_read
            && start == SIGNATURE.as_bytes()
            && self.path.extension().is_some_and(|extension| extension == EXTENSION)
    }
}

fn header(subject: &impl Subject, block_hashes: impl IntoIterator<Item = u64>) -> String {
    let hashes: Vec<u8> = block_hashes.into_iter().flat_map(u64::to_le_bytes).collect();
    format!("{SIGNATURE}{subject} checksum={:016x}\n", xxh3_64(&hashes))
}

impl Store {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn path(&self, subject: &impl Subject) -> PathBuf {
        let hash = xxh3_64(subject.to_string().as_bytes());
        self.folder.join(format!("{}-{hash:016x}.{EXTENSION}", subject.stem()))
    }

    /// Copies a table of `bytes` bytes into memory. A mapped file could change after its check.
    pub(super) fn load(&self, subject: &impl Subject, bytes: usize) -> Loaded {
        let (path, header_length) = (self.path(subject), header(subject, []).len());
        let read = || -> io::Result<Option<MmapMut>> {
            let mut stored_header = vec![0; header_length];
            File::open(&path)?.read_exact(&mut stored_header)?;
            let mut data = allocate(bytes)?;
            let read_stripe = |(number, stripe): (usize, &mut [u8])| -> io::Result<Vec<u64>> {
                let mut file = File::open(&path)?;
                file.seek(SeekFrom::Start((header_length + number * STRIPE) as u64))?;
                stripe.chunks_mut(BLOCK).map(|block| file.read_exact(block).map(|()| xxh3_64(block))).collect()
            };
            let hashes = data.par_chunks_mut(STRIPE).enumerate().map(read_stripe).collect::<io::Result<Vec<_>>>()?;
            Ok((stored_header == header(subject, hashes.concat()).as_bytes()).then_some(data))
        };
        match fs::metadata(&path) {
            Err(_) => Loaded::Absent,
            Ok(found) if found.len() != (header_length + bytes) as u64 => Loaded::Invalid,
            Ok(_) => read().ok().flatten().map_or(Loaded::Invalid, Loaded::Valid),
        }
    }

    /// Saves a table unless the cache would then exceed `cap`. It is not synced: the checksum
    /// catches what a power cut does, and waiting for the disk can take longer than the build.
    pub(super) fn save(&self, subject: &impl Subject, data: &[u8], cap: u64) -> io::Result<()> {
        let path = self.path(subject);
        // This also clears what a killed build left, which would count against the cap.
        let mut file = AtomicFile::create(&path)?;
        let used: u64 = self.files()?.iter().filter(|file| file.path != path).map(|file| file.bytes).sum();
        if used + data.len() as u64 > cap {
            return Err(io::Error::other(format!("it would exceed its cap of {}", Size(cap))));
        }
        file.write_all(header(subject, data.par_chunks(BLOCK).map(xxh3_64).collect::<Vec<_>>()).as_bytes())?;
        file.write_all(data)?;
        file.commit()
    }

    /// Our files, by name: tables, and what a killed build left behind.
    pub fn files(&self) -> io::Result<Vec<StoredFile>> {
        let entries = match self.folder.read_dir() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut files = Vec::new();
        for entry in entries {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_table = name.ends_with(&format!(".{EXTENSION}")) && name.contains("-tiles-");
            let is_ours = is_table || is_temporary(&name);
            // Another process may rename its file away between the listing and this look at it.
            let found = entry.metadata().ok().filter(|found| is_ours && found.is_file());
            files.extend(found.map(|found| StoredFile { path: entry.path(), bytes: found.len() }));
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(files)
    }
}
