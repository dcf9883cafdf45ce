//! What a table depends on, in a standard orientation so that mirror images share one table.

use std::fmt;

use super::MAX_CELLS;
use super::placements::{Cells, Grid, members};
use super::store::Subject;
use crate::puzzle::Shape;
use crate::support::text::joined;

/// Where each cell of a board goes under a rotation or reflection.
pub type CellMap = [u8; MAX_CELLS];

/// The rotations and reflections of a shape, each with the shape that it gives.
pub fn symmetries(shape: Shape) -> impl Iterator<Item = (Shape, CellMap)> {
    (0..8).map(move |bits| {
        let (flips_rows, flips_cols, transposes) = (bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
        let image = if transposes { shape.transposed() } else { shape };
        let mut map = [0; MAX_CELLS];
        for (cell, target) in map.iter_mut().enumerate().take(shape.cells()) {
            let (row, col) = shape.row_and_col(cell);
            let row = if flips_rows { shape.rows() - 1 - row } else { row };
            let col = if flips_cols { shape.cols() - 1 - col } else { col };
            *target = if transposes { col * image.cols() + row } else { row * image.cols() + col } as u8;
        }
        (image, map)
    })
}

/// A tile of a pattern. Its number matters only through its weight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Member {
    pub home: usize,
    pub weight: u8,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pattern {
    /// No wider than it is tall, since then a vertical move passes fewer tiles.
    pub shape: Shape,
    /// By home, so that the goal has order 0.
    pub members: Vec<Member>,
    /// The first cell of the region that holds the blank at the goal.
    pub blank: usize,
}

impl Pattern {
    /// The standard form of a pattern, and the map of cells that gives it.
    pub fn standard(shape: Shape, tiles: &[Member], blank: usize) -> (Self, CellMap) {
        let image = |(shape, map): (Shape, CellMap)| {
            let mut pattern = Self { shape, members: tiles.to_vec(), blank: map[blank].into() };
            pattern.members.iter_mut().for_each(|member| member.home = map[member.home].into());
            pattern.members.sort();
            pattern.blank =
                members(Grid::new(shape).region(pattern.homes(), pattern.blank)).next().unwrap_or(pattern.blank);
            (pattern, map)
        };
        symmetries(shape)
            .filter(|(shape, _)| shape.cols() <= shape.rows())
            .map(image)
            .min()
            .expect("a shape or its transpose is upright")
    }

    pub fn homes(&self) -> Cells {
        self.members.iter().map(|member| 1 << member.home).sum()
    }

    pub fn is_unit(&self) -> bool {
        self.members.iter().all(|member| member.weight == 1)
    }
}

impl Subject for Pattern {
    fn stem(&self) -> String {
        format!("{}-{}-{}-tiles", self.shape, if self.is_unit() { "unit" } else { "tile" }, self.members.len())
    }
}

/// Everything that the table depends on, on one line.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tiles = joined(self.members.iter().map(|Member { home, weight }| format!("{home}:{weight}")), ",");
        write!(f, "size={} blank={} tiles={tiles}", self.shape, self.blank)
    }
}
