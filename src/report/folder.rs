//! The report's folder. A list of checksums there tells which files are still as we wrote them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::batch::{Error, Gate, Kind, Log, Output};
use crate::support::text::{joined, shown};

const LIST: &str = ".written";
const HEADER: &str = "# tilesolve wrote these files, and keeps any that has changed since.\n";
/// A page with this mark was listed once. If the list is lost, nothing says that it is unchanged.
const LISTED_PAGE: &str = r#"<meta name="generator" content="tilesolve">"#;

pub struct Folder<'a> {
    path: PathBuf,
    log: &'a Log,
    list: Output,
    checksums: BTreeMap<String, String>,
}

/// Leave to write one file, and whether an unlisted one may be replaced there.
pub struct Claim(Output, bool);

impl Claim {
    pub fn name(&self) -> String {
        name(self.0.path())
    }

    /// Whether the author's file has the usual name.
    pub fn is_beside_authors(&self) -> bool {
        self.name().contains(".new.")
    }
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl<'a> Folder<'a> {
    pub fn open(path: &Path, gate: &mut Gate, log: &'a Log) -> Result<Self, Error> {
        let list =
            gate.writes(&path.join(LIST), Kind { name: "list", begins: &|text| text.starts_with("# tilesolve") })?;
        let text = fs::read_to_string(list.path()).unwrap_or_default();
        let entries = text.lines().skip(1).filter_map(|line| line.split_once(' '));
        let checksums = entries.map(|(checksum, name)| (name.to_owned(), checksum.to_owned())).collect();
        Ok(Self { path: path.to_owned(), log, list, checksums })
    }

    fn is_authors(&self, path: &Path, may_be_unlisted: bool) -> bool {
        let differs = |bytes: &[u8]| match self.checksums.get(&name(path)) {
            Some(own) => *own != checksum(bytes),
            None => !may_be_unlisted || String::from_utf8_lossy(bytes).contains(LISTED_PAGE),
        };
        path.is_file() && !fs::read(path).is_ok_and(|bytes| bytes.is_empty() || !differs(&bytes))
    }

    /// Claims a name or, if the author's work has it, such a name as `report.new.md`. The first release kept no list, so
    /// its files are known by their `kind`.
    pub fn claim(&self, gate: &mut Gate, stem: &str, ending: &str, kind: Option<Kind>) -> Result<Claim, Error> {
        let (mut path, mut kind) = (self.path.join(format!("{stem}.{ending}")), kind);
        for count in 1.. {
            if !self.is_authors(&path, kind.is_some()) {
                break;
            }
            (path, kind) = (self.path.join(format!("{stem}{}.{ending}", ".new".repeat(count))), None);
        }
        let kind = kind.filter(|_| !self.checksums.contains_key(&name(&path)));
        Ok(Claim(gate.writes(&path, kind.unwrap_or(Kind { name: "file", begins: &|_| true }))?, kind.is_some()))
    }

    /// Returns the name of the file, unless the author has changed it since it was claimed.
    pub fn write(&mut self, claim: &Claim, bytes: &[u8]) -> Result<Option<String>, Error> {
        let (Claim(output, may_be_unlisted), name) = (claim, claim.name());
        if self.is_authors(output.path(), *may_be_unlisted) {
            self.log.note(format_args!("{} has just been edited, so it is kept", shown(output.path())));
            return Ok(None);
        }
        if claim.is_beside_authors() {
            let kept = shown(&self.path.join(name.replace(".new", "")));
            self.log.note(format_args!("{kept} may hold your edits, so it is kept; the fresh one is {name}"));
        }
        output.replace(bytes)?;
        self.checksums.insert(name.clone(), checksum(bytes));
        let lines = self.checksums.iter().map(|(name, checksum)| format!("{checksum} {name}\n"));
        self.list.replace(HEADER.to_owned() + &joined(lines, ""))?;
        Ok(Some(name))
    }
}
