//! Decides from a file's name which puzzle it answers, and for which algorithm.

use std::cmp::Reverse;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::Exam;
use crate::input::method_named_in;
use crate::search::Method;
use crate::support::text::slashed;

/// A run of letters or of digits, in lower case.
#[derive(Debug)]
struct Word {
    text: String,
    /// In its own case, which parts the words of `BfsOutput`.
    written: String,
    /// Whether it touches the word before it, as the `1` of `p1` does.
    is_joined: bool,
}

impl Word {
    fn is_number(&self) -> bool {
        self.written.starts_with(char::is_numeric)
    }

    /// `p01` is `p1`, unless there is an exact match.
    fn matches(&self, other: &Word) -> bool {
        self.text.trim_start_matches('0') == other.text.trim_start_matches('0')
    }
}

fn words(name: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut is_joined = false;
    for c in name.nfc() {
        match words.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(word) if is_joined && word.is_number() == c.is_numeric() => word.written.push(c),
            _ => words.push(Word { text: String::new(), written: c.into(), is_joined }),
        }
        is_joined = c.is_alphanumeric();
    }
    words.iter_mut().for_each(|word| word.text = word.written.to_lowercase());
    words
}

/// Whether a file is, by its extension, a program rather than a program's output.
pub fn is_program(path: &Path) -> bool {
    const EXTENSIONS: &str = "py pyc ipynb java class jar c cc cpp h hpp cs rs go js ts kt rb hs m sh bat o exe";
    path.extension().is_some_and(|found| EXTENSIONS.split(' ').any(|extension| found.eq_ignore_ascii_case(extension)))
}

/// How well a file's name fits a puzzle's. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    words: usize,
    at: Reverse<usize>,
    is_exact: bool,
    has_all_folders: bool,
    shared_folders: usize,
}

/// The words of each puzzle file's folders and of its name.
pub struct Matcher(Vec<(Vec<Word>, Vec<Word>)>);

impl Matcher {
    pub fn new(exam: &Exam) -> Self {
        Self::of_stems(exam.sheets.iter().map(|sheet| sheet.stem.as_str()))
    }

    fn of_stems<'a>(stems: impl Iterator<Item = &'a str>) -> Self {
        let split = |stem: &'a str| stem.rsplit_once('/').unwrap_or(("", stem));
        Self(stems.map(split).map(|(folders, name)| (words(folders), words(name))).collect())
    }

    /// The sheet that a file answers, and the algorithm that the rest of its path names.
    pub fn identify(&self, relative: &Path) -> Option<(usize, Option<Method>)> {
        let (folders, name) =
            (relative.parent().map(slashed).unwrap_or_default(), relative.file_name()?.to_string_lossy());
        // `p1/output.txt` answers `p1`, but `p1/p11.txt` does not.
        let is_generic = !name.contains(char::is_numeric) && !is_program(relative);
        self.find(&folders, &name).or_else(|| self.find(&folders, &slashed(relative)).filter(|_| is_generic))
    }

    /// The sheet whose name `name` contains, word for word, and fits best.
    fn find(&self, folders: &str, name: &str) -> Option<(usize, Option<Method>)> {
        let (folder_words, name) = (words(folders), words(name));
        let mut candidates = Vec::new();
        for (sheet, (wanted_folders, wanted)) in self.0.iter().enumerate().filter(|(_, (_, wanted))| !wanted.is_empty())
        {
            let stands_at = |&at: &usize| {
                // `p` is not `p1`, and `1` is not `p1`.
                let runs_on = name.get(at + wanted.len()).is_some_and(|next| next.is_joined && next.is_number());
                name[at..].iter().zip(wanted).all(|(a, b)| a.matches(b)) && !runs_on && !name[at].is_joined
            };
            let Some(at) = (0..(name.len() + 1).saturating_sub(wanted.len())).find(stands_at) else { continue };
            let is_exact = name[at..].iter().zip(wanted).all(|(a, b)| a.text == b.text);
            let is_present = |wanted: &&Word| folder_words.iter().chain(&name).any(|word| word.matches(wanted));
            let shared = wanted_folders.iter().filter(is_present).count();
            let rank = Fit {
                words: wanted.len(),
                at: Reverse(at),
                is_exact,
                has_all_folders: shared == wanted_folders.len(),
                shared_folders: shared,
            };
            candidates.push((rank, sheet, at..at + wanted.len()));
        }
        candidates.sort_by_key(|&(rank, ..)| rank);
        let (rank, sheet, used) = candidates.pop()?;
        if candidates.last().is_some_and(|(runner_up, ..)| *runner_up == rank) {
            return None;
        }
        let rest: Vec<&str> = name
            .iter()
            .enumerate()
            .filter(|(at, _)| !used.contains(at))
            .map(|(_, word)| word.written.as_str())
            .collect();
        let is_puzzle_folder = |method| self.0[sheet].0.iter().any(|word| method_named_in(&word.text) == Some(method));
        Some((
            sheet,
            method_named_in(&rest.join(" ")).or(method_named_in(folders).filter(|&method| !is_puzzle_folder(method))),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_match_whole_words_of_a_name() {
        let matcher = Matcher::of_stems(["p1", "p10", "p1-hard", "easy/q", "hard/q", "bfs-trap"].into_iter());
        let cases = [
            ("P1_out.TXT", Some((0, None))),
            ("p10.txt", Some((1, None))),
            ("src/dfs/out_p01.log", Some((0, Some(Method::Dfs)))),
            ("p1DijkstraOutput.txt", Some((0, Some(Method::Dijkstra)))),
            ("p1bfs.txt", Some((0, Some(Method::Bfs)))),
            ("p1_hard_ucs.txt", Some((2, Some(Method::Dijkstra)))),
            ("out/hard/q.txt", Some((4, None))),
            ("bfs-trap.txt", Some((5, None))),
            ("p10/dfs.txt", Some((1, Some(Method::Dfs)))),
            ("p1/p11.txt", None),
            ("p1/main.py", None),
            ("q.txt", None),
            ("p11.txt", None),
            ("app1.txt", None),
        ];
        for (name, expected) in cases {
            assert_eq!(matcher.identify(Path::new(name)), expected, "{name}");
        }
    }
}
