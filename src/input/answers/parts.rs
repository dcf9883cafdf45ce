//! Splits the answer to a file of several puzzles.

use std::borrow::Cow;
use std::collections::HashSet;

use super::heading;

/// The text that answers each of `count` puzzles; empty where there is none.
///
/// Parts begin at lines such as `Puzzle #2` or `Case 2:`. Without those, the answer must have one
/// line for each puzzle. An algorithm's heading straight above such a line heads the later ones too.
pub fn split_by_puzzle(text: &str, count: usize) -> Vec<Cow<'_, str>> {
    if count == 1 {
        return vec![text.into()];
    }
    let mut lines = text.split_inclusive(['\n', '\r']);
    let (mut parts, mut begun) = (vec![String::new(); count], HashSet::new());
    let (mut heading, mut latest, mut is_repeat) = ("", None, false);
    while let Some(line) = lines.next() {
        let next = || lines.clone().find(|line| line.contains(char::is_alphanumeric));
        let (number, rest) = match puzzle_number(line) {
            Some((number, length)) if latest != Some(number) => (Some(number), &line[length..]),
            None if heading::stands_alone(line) && next().and_then(puzzle_number).is_some() => {
                (heading, latest) = (line, None);
                continue;
            }
            _ => (None, line),
        };
        if let Some(number) = number {
            // A puzzle named again under the same heading is in a closing summary.
            (latest, is_repeat) = (Some(number), !begun.insert((heading, number)));
        }
        if let Some(part) = latest.filter(|_| !is_repeat).and_then(|number| parts.get_mut(number.checked_sub(1)?)) {
            part.extend([if number.is_some() { heading } else { "" }, rest]);
        }
    }
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    if begun.is_empty() && lines.clone().count() == count {
        return lines.map(Cow::from).collect();
    }
    parts.into_iter().map(Cow::from).collect()
}

/// The number in a puzzle's heading, and the heading's length.
fn puzzle_number(line: &str) -> Option<(usize, usize)> {
    let mut rest = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let before = rest.len();
    for word in ["test", "sample", "input", "puzzle", "case", "board", "problem", "instance", "file"] {
        if rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)) {
            rest = rest[word.len()..].trim_start_matches([' ', '#']);
        }
    }
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = rest[..rest.len() - after.len()].parse().ok().filter(|_| rest.len() < before)?;
    Some((number, line.len() - after.trim_start_matches([':', '.', ')']).len()))
}
