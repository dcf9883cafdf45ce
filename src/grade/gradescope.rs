//! Gradescope's `results.json`.

use serde_json::json;

use super::{Mark, Marks};
use crate::output::json;
use crate::verdict::Verdict;

pub fn results_json(marks: &Marks) -> String {
    let test = |mark: &Mark| {
        let verdict = mark.verdict?;
        Some(json!({
            "name": mark.question.title(),
            "score": mark.points,
            "max_score": mark.max_points,
            "status": if verdict == Verdict::Correct { "passed" } else { "failed" },
            "output": format!("{verdict}: {}", mark.message),
            "visibility": "visible",
        }))
    };
    let directions =
        marks.convention.map(|convention| format!("Directions were read as the {}'s.", convention.owner()));
    let output: Vec<&str> = directions.iter().chain(&marks.notes).map(String::as_str).collect();
    let tests: Vec<_> = marks.marks.iter().filter_map(test).collect();
    json::line(
        &json!({ "output_format": "text", "test_output_format": "text", "output": output.join("\n"), "tests": tests }),
    )
}
