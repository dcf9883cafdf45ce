//! Best-first search. A*, greedy search, and every variant of BFS and Dijkstra are settings of this one loop.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::heuristic::{Estimator, Slide};
use crate::puzzle::{Move, MoveOrder, Puzzle};
use crate::search::estimators::{AccountHandle, Halt, Informed};
use crate::search::meter::Meter;
use crate::search::observer::{Observer, Popped};
use crate::search::space::canonical::{self, UNREACHED};
use crate::search::space::{Hashed, Id, Labels, Problem, Space};
use crate::search::{Algorithm, Fate, Limit, Mark, Method, Reception, Ties, Weight};

/// An expansion here costs about this many of IDA*'s, and memory besides.
const WORK_PER_EXPANSION: u64 = 16;

pub struct BestFirst<'a, O> {
    pub puzzle: &'a Puzzle,
    pub algorithm: Algorithm,
    pub order: MoveOrder,
    pub observer: &'a mut O,
}

/// A board as it was queued. Its place among the nodes is its ticket.
#[derive(Clone, Copy)]
struct Node {
    board: Id,
    parent: u32,
    depth: u32,
    cost: u32,
}

/// The priority, what breaks a tie, and the ticket. The least goes first.
type Rank = Reverse<(u64, u32, u32)>;

fn rank(algorithm: Algorithm, is_canonical: bool, node: Node, estimate: u32, ticket: u32) -> Rank {
    let arrival = if algorithm.rules.ties == Some(Ties::Last) { !ticket } else { ticket };
    let (priority, tie) = match algorithm.method {
        Method::Bfs => (node.depth.into(), arrival),
        Method::Greedy => (estimate.into(), arrival),
        // Ties go to the lower cost so far. The goal then pops after every board on every cheapest
        // path, which is what it takes to pick the canonical one.
        Method::AStar if is_canonical => (u64::from(node.cost + estimate) << 32 | u64::from(node.cost), node.board),
        _ => (Weight::ONE.times(node.cost) + algorithm.rules.weight.times(estimate), arrival),
    };
    Reverse((priority, tie, ticket))
}

/// What is known of the boards met so far, and the rule for meeting one again.
struct Marks {
    rule: Option<Mark>,
    /// The least cost at which each has been queued.
    cheapest: Labels<u32>,
    is_expanded: Labels<bool>,
}

impl Marks {
    fn drops(&mut self, Node { board, cost, .. }: Node) -> bool {
        match self.rule {
            None => cost > self.cheapest.get(board),
            Some(Mark::Pop | Mark::Lazy) => self.is_expanded.replace(board, true),
            Some(Mark::Push | Mark::None) => false,
        }
    }

    fn receive(&mut self, Node { board, cost, .. }: Node) -> Reception {
        let cheapest = self.cheapest.get(board);
        match self.rule {
            None if cost >= cheapest => Reception::NoCheaper,
            Some(Mark::Push) if cheapest != UNREACHED => Reception::Seen,
            Some(Mark::Pop) if self.is_expanded.get(board) => Reception::Closed,
            _ => {
                self.cheapest.set(board, cost.min(cheapest));
                Reception::Queued
            }
        }
    }
}

impl<O: Observer> Informed for BestFirst<'_, O> {
    fn run<E: Estimator>(
        &mut self,
        estimator: &E,
        meter: &mut Meter,
        account: AccountHandle,
    ) -> Result<Vec<Move>, Halt> {
        let Self { puzzle, algorithm, order, ref mut observer } = *self;
        let problem = &mut Problem::new(Hashed::new(puzzle.shape(), algorithm.wrap), puzzle, algorithm.cost, order);
        let is_canonical = algorithm.canonical_under().is_some() && algorithm.method.takes_cost();
        let (cheapest, is_expanded) = (Labels::new(&problem.space, UNREACHED), Labels::new(&problem.space, false));
        let mut marks = Marks { rule: algorithm.rules.mark, cheapest, is_expanded };
        let mut tiles = puzzle.start().tiles().to_vec();
        let mut estimates = Labels::new(&problem.space, estimator.start(&tiles));
        let mut nodes = vec![Node { board: problem.start, parent: 0, depth: 0, cost: 0 }];
        let mut queue = BinaryHeap::<Rank>::from([Reverse((0, 0, 0))]);
        marks.receive(nodes[0]);
        observer.begin(None, estimator.value(&estimates.get(problem.start)));

        let goal = loop {
            // Only an observed search of a puzzle without a solution runs out of boards.
            let Reverse((.., ticket)) = queue.pop().ok_or(Limit::Depth.proving(0))?;
            let node @ Node { board, depth, cost, .. } = nodes[ticket as usize];
            let fate = match marks.drops(node) {
                true => Fate::Dropped,
                false if board == problem.goal => Fate::Goal,
                false => Fate::Expanded,
            };
            meter.counters.popped += 1;
            observer.pop(Popped { board, ticket, depth, fate }, None);
            let mut goal = (fate == Fate::Goal).then_some(ticket);
            if fate == Fate::Expanded {
                problem.space.unpack(board, &mut tiles);
                let mut generated = 0;
                for (step, next) in problem.successors(board) {
                    let next_cost = cost.saturating_add(problem.cost(board, next));
                    let child = Node { board: next, parent: ticket, depth: depth + 1, cost: next_cost };
                    let (mut reception, mut estimate) = (marks.receive(child), estimates.get(board));
                    generated += 1;
                    if reception == Reception::Queued {
                        let (from, to) = (problem.space.blank(next), problem.space.blank(board));
                        match algorithm.wrap {
                            None => estimator.advance(&mut estimate, &tiles, Slide { tile: tiles[from], from, to }),
                            // An update holds only for a move between neighbours.
                            Some(_) => estimate = estimator.start(&swapped(&tiles, from, to)),
                        }
                        estimates.set(next, estimate);
                        queue.push(rank(
                            algorithm,
                            is_canonical,
                            child,
                            estimator.value(&estimate),
                            nodes.len() as u32,
                        ));
                        if algorithm.rules.tests_on_push() && next == problem.goal {
                            (goal, reception) = (Some(nodes.len() as u32), Reception::Goal);
                        }
                        nodes.push(child);
                        meter.counters.reach(child.depth);
                    }
                    observer.generate(&problem.space, step, next, reception, estimator.value(&estimate));
                    if goal.is_some() {
                        break;
                    }
                }
                let bytes = || match u32::try_from(nodes.len() * 2) {
                    Ok(_) => {
                        let labels = marks.cheapest.bytes() + marks.is_expanded.bytes() + estimates.bytes();
                        problem.space.bytes() + labels + size_of_val(queue.as_slice()) + size_of_val(nodes.as_slice())
                    }
                    Err(_) => usize::MAX,
                };
                let floor = || proven(algorithm, node, estimator.value(&estimates.get(board)));
                meter.expand(generated, queue.len(), bytes).map_err(|limit| limit.proving(floor()))?;
            }
            observer.done(&problem.space, queue.len())?;
            match goal {
                Some(ticket) => break ticket,
                None if fate == Fate::Expanded && account.charge(WORK_PER_EXPANSION) => return Err(Halt::Upgrade),
                None => {}
            }
        };
        Ok(if is_canonical {
            canonical::from_forward_costs(problem, |board| marks.cheapest.get(board))
        } else {
            path(problem, &nodes, goal)
        })
    }
}

fn swapped<T: Clone>(tiles: &[T], a: usize, b: usize) -> Vec<T> {
    let mut tiles = tiles.to_vec();
    tiles.swap(a, b);
    tiles
}

/// A cost that no path can beat, once this node has been popped.
fn proven(algorithm: Algorithm, node: Node, estimate: u32) -> u32 {
    match algorithm.method {
        Method::Bfs => node.depth,
        _ if algorithm.is_optimal() => {
            node.cost + (algorithm.rules.weight.times(estimate) / Weight::ONE.times(1_u32)) as u32
        }
        _ => 0,
    }
}

/// Follows the parents back from a node.
fn path(problem: &mut Problem<Hashed>, nodes: &[Node], ticket: u32) -> Vec<Move> {
    let (mut path, mut node) = (Vec::new(), nodes[ticket as usize]);
    while node.depth > 0 {
        let parent = nodes[node.parent as usize];
        path.extend(problem.successors(parent.board).find(|&(_, next)| next == node.board).map(|(step, _)| step));
        node = parent;
    }
    path.reverse();
    path
}
