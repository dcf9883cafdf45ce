//! Splits the answer to a file of several puzzles.

/// The text that answers each of `count` puzzles; empty where there is none.
///
/// Parts begin at lines such as `Puzzle #2` or `Case 2:`. Without those, the answer must have one
/// line for each puzzle.
pub fn split_by_puzzle(text: &str, count: usize) -> Vec<&str> {
    if count == 1 {
        return vec![text];
    }
    let mut starts = Vec::new();
    let mut offset = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        starts.extend(puzzle_number(line).map(|(number, length)| (number, offset, offset + length)));
        offset += line.len();
    }
    starts.dedup_by_key(|(number, ..)| *number);
    let mut parts = vec![""; count];
    for (index, &(number, _, start)) in starts.iter().enumerate().rev() {
        if let Some(part) = number.checked_sub(1).and_then(|index| parts.get_mut(index)) {
            *part = &text[start..starts.get(index + 1).map_or(text.len(), |&(_, line, _)| line)];
        }
    }
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    if starts.is_empty() && lines.clone().count() == count { lines.collect() } else { parts }
}

/// The number in a puzzle's heading, and the heading's length.
fn puzzle_number(line: &str) -> Option<(usize, usize)> {
    let mut rest = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let before = rest.len();
    for word in ["test", "puzzle", "case", "board", "problem", "instance"] {
        if rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)) {
            rest = rest[word.len()..].trim_start_matches([' ', '#']);
        }
    }
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = rest[..rest.len() - after.len()].parse().ok().filter(|_| rest.len() < before)?;
    Some((number, line.len() - after.trim_start_matches([':', '.', ')']).len()))
}
