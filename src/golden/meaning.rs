//! Judges a golden that someone else wrote, by the rules for a student's answer.

use std::path::Path;

use super::Difference;
use crate::input::{self, Answer, Claim, split_by_puzzle};
use crate::puzzle::Puzzle;
use crate::verdict::{self, Convention, Directions, Key, KeyBeaten, Verdict};

/// The text for each of a file's `count` puzzles, or why there is none.
pub fn read_parts(path: &Path, count: usize) -> Result<Vec<String>, Difference> {
    match input::read_text(path) {
        Ok(text) => Ok(split_by_puzzle(&text, count).into_iter().map(String::from).collect()),
        Err(_) if !path.exists() => Err(Difference::plain("the golden is missing")),
        Err(error) => Err(Difference::plain(format!("the golden {error}"))),
    }
}

/// What is wrong with a golden's text. It need not cover every algorithm, nor give a path.
pub fn by_meaning(
    text: &str,
    puzzle: &Puzzle,
    keys: &[Key],
    directions: Directions,
    strict: bool,
) -> Result<Vec<Difference>, KeyBeaten> {
    let answer = Answer::read(text, puzzle);
    let faults = |claims: Vec<(&Key, &Claim)>| -> Result<Vec<Difference>, KeyBeaten> {
        let judged = claims
            .iter()
            .map(|(key, claim)| verdict::judge(claim, puzzle, key, strict))
            .collect::<Result<Vec<_>, _>>()?;
        let convention = Convention::decide(directions, &judged);
        let rulings = claims.iter().zip(&judged).map(|((key, _), rulings)| (key, rulings.under(convention)));
        let wrong = rulings.filter(|(_, ruling)| !matches!(ruling.verdict, Verdict::Correct | Verdict::CostOnly));
        let describe = |(key, ruling): (&&Key, &verdict::Ruling)| Difference {
            detail: vec![ruling.message.clone(), format!("Expected: {}.", key.describe())],
            ..Difference::plain(format!("the golden is itself wrong for {}: {}", key.algorithm, ruling.verdict))
        };
        Ok(wrong.map(describe).collect())
    };
    let headed = keys.iter().enumerate().filter_map(|(index, key)| {
        let method = key.algorithm.method();
        let nth = keys[..index].iter().filter(|earlier| earlier.algorithm.method() == method).count();
        Some((key, answer.claim(method, nth, false)?))
    });
    let headed: Vec<_> = headed.collect();
    if !headed.is_empty() {
        return faults(headed);
    }
    if answer.has_headings || answer.unheaded.is_empty() {
        return Ok(vec![Difference::plain("the golden holds no cost or path for the algorithms that were run")]);
    }
    // Without a heading it may be for any optimal algorithm. If it fits none, the last is reported.
    let has_optimal = keys.iter().any(|key| key.algorithm.method().is_optimal());
    let mut differences = Vec::new();
    for key in keys.iter().filter(|key| key.algorithm.method().is_optimal() || !has_optimal) {
        differences = faults(vec![(key, &answer.unheaded)])?;
        if differences.is_empty() {
            break;
        }
    }
    Ok(differences)
}
