//! The moves of one line.

use super::tokens::{Kind, Token, has_direction, moves_in};
use super::vocabulary::BLANKS;
use crate::puzzle::{Move, Tile};

/// Directions and tile numbers, in the order written.
#[derive(Debug, Default)]
pub struct Steps {
    pub directions: Vec<Move>,
    pub tiles: Vec<Tile>,
    /// The first word that is no move, if moves follow it.
    pub stray: Option<String>,
}

impl Steps {
    /// Takes the moves of `list`, which `after` follows on its line.
    ///
    /// Returns a number that stands beside the moves instead of naming a tile, as in `11 RULD`.
    pub fn take(&mut self, list: &[Token], after: &[Token]) -> Option<u64> {
        let before = self.directions.len();
        let mut numbers = Vec::new();
        for token in list {
            match token.kind {
                Kind::Direction(step) => self.directions.push(step),
                Kind::Letters => self.directions.extend(moves_in(token.text).unwrap_or_default()),
                Kind::Number(number) => numbers.push(number),
                _ if token.is(BLANKS) => self.stray = Some(token.text.to_owned()),
                _ => {}
            }
        }
        if let [stray, next, ..] = after
            && next.is_direction()
        {
            self.stray = Some(stray.text.to_owned());
        }
        // `RULD (4 moves)` ends with a count that its unit explains.
        if numbers.len() == 1 && !after.is_empty() && list.len() > 1 && list.last().is_some_and(Token::is_number) {
            return None;
        }
        let is_paired = numbers.len() == self.directions.len() - before
            && !list.windows(2).any(|pair| pair.iter().all(Token::is_number));
        if has_direction(list) && !is_paired && !has_number_among_moves(list) {
            return numbers.first().copied();
        }
        self.tiles.extend(numbers.into_iter().map(to_tile));
        None
    }

    pub fn append(&mut self, later: Self) {
        self.directions.extend(later.directions);
        self.tiles.extend(later.tiles);
        self.stray = self.stray.take().or(later.stray);
    }

    pub fn is_empty(&self) -> bool {
        self.directions.is_empty() && self.tiles.is_empty()
    }
}

fn has_number_among_moves(list: &[Token]) -> bool {
    let from_first_move = list.iter().skip_while(|token| !token.is_direction());
    from_first_move.skip_while(|token| !token.is_number()).any(Token::is_direction)
}

/// A number too large for a tile becomes one that no board has.
pub fn to_tile(number: u64) -> Tile {
    number.try_into().unwrap_or(Tile::MAX)
}
