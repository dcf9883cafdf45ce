//! The moves from each cell, in the form that the inner loops want.

use crate::puzzle::{MoveOrder, Shape};

/// Where each move in the order leads from one cell, and a bit for each move that is legal.
#[derive(Clone, Copy)]
pub struct Exits {
    pub targets: [u16; 4],
    pub legal: u32,
}

impl Exits {
    pub fn of_each_cell(shape: Shape, order: MoveOrder) -> Vec<Self> {
        let exits = |cell| {
            let targets = order.moves().map(|step| shape.neighbour(cell, step));
            let legal = (0..4).filter(|&choice| targets[choice].is_some()).map(|choice| 1 << choice).sum();
            Self { targets: targets.map(|target| target.unwrap_or(cell) as u16), legal }
        };
        (0..shape.cells()).map(exits).collect()
    }
}
