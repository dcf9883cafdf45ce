//! Moves, and the order in which searches try them.

use std::fmt;
use std::str::FromStr;

use crate::support::text::quoted;

/// A move, named for the direction in which the blank travels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Move {
    /// The blank goes left, so a tile slides right.
    Left,
    /// The blank goes up, so a tile slides down.
    Up,
    /// The blank goes right, so a tile slides left.
    Right,
    /// The blank goes down, so a tile slides up.
    Down,
}

impl Move {
    /// The four moves, in the default order.
    pub const ALL: [Move; 4] = [Move::Left, Move::Up, Move::Right, Move::Down];

    /// The move that undoes this one.
    pub fn opposite(self) -> Move {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub(super) fn turned_clockwise(self) -> Move {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// `L`, `U`, `R` or `D`.
    pub fn letter(self) -> char {
        b"LURD"[self as usize].into()
    }

    /// The move with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Move> {
        Self::ALL.into_iter().find(|step| step.letter() == letter.to_ascii_uppercase())
    }

    pub(crate) fn word(self) -> &'static str {
        ["left", "up", "right", "down"][self as usize]
    }
}

/// The letter.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A path as a string of letters.
pub fn letters(moves: &[Move]) -> String {
    // DFS paths are long. The compiler vectorises comparisons of bytes, but neither chars nor a lookup in a table.
    let letter =
        |&step: &Move| Move::ALL.map(|known| u8::from(known == step) * known.letter() as u8).iter().sum::<u8>();
    let bytes = moves.iter().map(letter).collect();
    String::from_utf8(bytes).expect("move letters are ASCII")
}

/// The order in which moves are tried and ties are broken. The default is `LURD`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct MoveOrder([Move; 4]);

impl MoveOrder {
    /// The four moves, first choice first.
    pub fn moves(self) -> [Move; 4] {
        self.0
    }

    /// All 24 orders, in dictionary order under the default one.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        // A sequence of four moves is a number of four digits in base 4.
        const PLACE_VALUES: [usize; 4] = [64, 16, 4, 1];
        let sequences = (0..4_usize.pow(4)).map(|number| PLACE_VALUES.map(|value| Move::ALL[number / value % 4]));
        sequences.filter_map(|moves| Self::checked(&moves))
    }

    /// The order of `moves`, if they are each of the four moves once.
    fn checked(moves: &[Move]) -> Option<Self> {
        let moves: [Move; 4] = moves.try_into().ok()?;
        Move::ALL.iter().all(|step| moves.contains(step)).then_some(Self(moves))
    }

    pub(crate) fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }
}

impl Default for MoveOrder {
    fn default() -> Self {
        Self(Move::ALL)
    }
}

/// Text that does not name each of the four moves once.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a move order; write each of L, U, R and D once, as in `LURD`")]
pub struct MoveOrderError(String);

impl FromStr for MoveOrder {
    type Err = MoveOrderError;

    fn from_str(text: &str) -> Result<Self, MoveOrderError> {
        let letters = text.chars().filter(|c| !matches!(c, ',' | ' '));
        let moves: Option<Vec<Move>> = letters.map(Move::from_letter).collect();
        moves.and_then(|moves| Self::checked(&moves)).ok_or_else(|| MoveOrderError(quoted(text)))
    }
}

impl fmt::Display for MoveOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&letters(&self.0))
    }
}
