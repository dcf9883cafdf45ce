//! Fast readers for lines that hold only moves. A class's DFS paths are hundreds of megabytes of them.

use super::tokens::move_of;
use crate::puzzle::{Move, Tile};

fn is_punctuation(byte: u8) -> bool {
    matches!(byte, b' ' | b',' | b'\'' | b'"' | b'[' | b']' | b'\t')
}

/// Appends the directions of a line of letters, or of words. For any other line, appends nothing.
pub fn directions(line: &str, moves: &mut Vec<Move>) -> bool {
    let bytes = line.trim_ascii().as_bytes();
    let is_letter = |&byte: &u8| matches!(byte | 0x20, b'l' | b'u' | b'r' | b'd');
    // `fold` has no early exit, so that the loop is vectorised.
    if bytes.first().is_some_and(is_letter) && bytes.iter().fold(true, |all, byte| all & is_letter(byte)) {
        moves.extend(bytes.iter().map(|&byte| move_of(byte).unwrap_or(Move::Left)));
        return true;
    }
    let before = moves.len();
    for word in bytes.split(|&byte| is_punctuation(byte)).filter(|word| !word.is_empty()) {
        match move_of(word[0]).filter(|step| word.len() == 1 || word.eq_ignore_ascii_case(step.word().as_bytes())) {
            Some(step) => moves.push(step),
            None => {
                moves.truncate(before);
                return false;
            }
        }
    }
    moves.len() > before
}

/// The numbers of a line that holds more than `cells` of them, each from 1 to below `cells`.
pub fn tiles(line: &str, cells: usize) -> Option<Vec<Tile>> {
    if line.len() < 2 * cells {
        return None;
    }
    let mut tiles = Vec::with_capacity(line.len() / 2 + 1);
    for word in line.as_bytes().split(|&byte| is_punctuation(byte)).filter(|word| !word.is_empty()) {
        let add_digit = |value: usize, &byte: &u8| {
            (byte.is_ascii_digit() && value < cells).then(|| value * 10 + usize::from(byte - b'0'))
        };
        tiles.push(word.iter().try_fold(0, add_digit).filter(|tile| (1..cells).contains(tile))? as Tile);
    }
    (tiles.len() > cells).then_some(tiles)
}
