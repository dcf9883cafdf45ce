//! Finds the name of an algorithm, however it is spelled.

use super::prose;
use super::tokens::{self, Kind, Token};
use crate::search::Method;

/// What a section is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Method(Method),
    /// An algorithm that is not graded. Its results must not spill into the section before it.
    Other,
}

/// The topic whose name begins at the first token, and the number of tokens in that name.
fn name_at(tokens: &[Token]) -> Option<(Topic, usize)> {
    let first = tokens.first().filter(|token| token.kind == Kind::Word && token.text.len() <= 32)?;
    let then = |words: &[&str]| tokens.get(1).is_some_and(|token| token.is(words));
    let word = first.text.to_lowercase();
    let (method, length) = match word.as_str() {
        "bfs" => (Method::Bfs, 1),
        "dfs" => (Method::Dfs, 1),
        "ucs" => (Method::Dijkstra, 1),
        "a*" | "astar" => (Method::AStar, 1),
        "ida*" | "idastar" | "ida" => (Method::IdaStar, 1 + usize::from(then(&["star"]))),
        "quick" => (Method::Quick, 1),
        "a" if then(&["star"]) => (Method::AStar, 2),
        "depth" if then(&["first"]) => (Method::Dfs, 2),
        "uniform" => (Method::Dijkstra, 1 + usize::from(then(&["cost"]))),
        "greedy" | "ids" | "iddfs" | "idfs" | "dls" | "gbfs" | "deepening" | "bidirectional" | "beam" => {
            return Some((Topic::Other, 1));
        }
        "best" if then(&["first"]) => return Some((Topic::Other, 2)),
        _ if word.starts_with("breadth")
            || word.starts_with("breathfirst")
            || (word == "breath" && then(&["first"])) =>
        {
            (Method::Bfs, 1)
        }
        _ if word.starts_with("depthfirst") => (Method::Dfs, 1),
        _ if word.starts_with("uniformcost") => (Method::Dijkstra, 1),
        _ if word.starts_with('d') && strsim::damerau_levenshtein(&word, "dijkstra") <= 2 => (Method::Dijkstra, 1),
        _ => return None,
    };
    Some((Topic::Method(method), length))
}

/// If the line names one algorithm, replaces each mention by a `Heading` token and returns the topic.
pub fn take(tokens: &mut [Token]) -> Option<Topic> {
    // A heading comes early in its line, before what may be a very long path.
    const REACH: usize = 24;
    let mut topics = Vec::new();
    for index in 0..tokens.len().min(REACH) {
        let is_english = index > 0 && tokens[index - 1].is(&["a"]) && tokens[index].is(&["quick"]);
        if let Some((topic, length)) = name_at(&tokens[index..]).filter(|_| !is_english) {
            tokens[index..index + length].iter_mut().for_each(|token| token.kind = Kind::Heading);
            topics.push(topic);
        }
    }
    topics.dedup();
    match topics[..] {
        [topic] => Some(topic),
        [Topic::Other, Topic::Method(Method::AStar | Method::IdaStar)] => Some(Topic::Method(Method::IdaStar)),
        // `Iterative deepening DFS` is not DFS.
        [Topic::Other, Topic::Method(_)] => Some(Topic::Other),
        _ => None,
    }
}

/// The tokens of a short line that names an algorithm.
fn short_heading(line: &str) -> Option<Vec<Token<'_>>> {
    const LONGEST: usize = 60;
    let mut tokens = tokens::of(Some(line).filter(|line| line.len() <= LONGEST)?);
    take(&mut tokens).map(|_| tokens)
}

/// Whether a line names an algorithm and gives no result.
pub fn stands_alone(line: &str) -> bool {
    short_heading(line)
        .is_some_and(|tokens| !tokens.iter().any(Token::is_data) && !prose::denies_a_solution(line, &tokens))
}

/// The number of a line such as `2) DFS`, which may be an item of a menu.
pub fn item_number(line: &str) -> Option<u64> {
    let tokens = short_heading(line)?;
    match tokens.iter().filter(|token| token.is_data()).collect::<Vec<_>>()[..] {
        [&Token { kind: Kind::Number(number), .. }] if tokens[0].is_number() => Some(number),
        _ => None,
    }
}

/// The one algorithm that a name such as `sample1_bfs` mentions.
pub fn method_named_in(name: &str) -> Option<Method> {
    match take(&mut tokens::of(name))? {
        Topic::Method(method) => Some(method),
        Topic::Other => None,
    }
}
