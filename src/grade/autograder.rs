//! Gradescope's autograder: who the student is, and `results.json`, which must exist whatever happens.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::marks::{AnswerMark, Marks};
use crate::batch::{Gate, Kind, resolved};
use crate::input;
use crate::output::json;
use crate::support::text::folded;
use crate::verdict::Verdict;

pub const RESULTS: Kind = Kind {
    name: "results file",
    begins: &|text| {
        text.starts_with(r#"{"output":""#) && (text.contains(r#""test_output_format":"text""#) || !text.ends_with('\n'))
    },
};

/// Where Gradescope puts the metadata: beside the submission's folder.
pub fn metadata_of(submission: &Path) -> PathBuf {
    resolved(submission).with_file_name("submission_metadata.json")
}

/// Every name and id of every user that the metadata names, folded.
pub fn aliases(metadata: &Path) -> Result<Vec<String>, String> {
    let text = input::read_text(metadata).map_err(|error| error.to_string())?;
    let metadata: Value = serde_json::from_str(&text).map_err(|error| format!("is not JSON ({error})"))?;
    let users = metadata["users"].as_array().into_iter().flatten();
    let fields = users
        .flat_map(|user| ["name", "email", "sid", "id"].map(|field| &user[field]))
        .filter(|value| !value.is_null());
    Ok(fields.map(|value| folded(&value.as_str().map_or_else(|| value.to_string(), str::to_owned))).collect())
}

/// `troubles` are the faults of ours that the student should hear of.
pub fn results(marks: &Marks, troubles: &[String]) -> String {
    let test = |mark: &AnswerMark| {
        json!({
            "name": mark.title,
            "score": mark.points,
            "max_score": mark.max_points,
            "status": if mark.verdict == Verdict::Correct { "passed" } else { "failed" },
            "output": format!("{}: {}", mark.verdict, mark.message),
            "visibility": "visible",
        })
    };
    let advice =
        (!troubles.is_empty()).then_some("The autograder could not mark everything. Please tell the course staff:");
    let output: Vec<&str> = advice
        .into_iter()
        .chain(troubles.iter().chain(&marks.remarks).chain(&marks.notes).map(String::as_str))
        .collect();
    let tests: Vec<_> = marks.marks.iter().map(test).collect();
    let mut results =
        json!({ "output_format": "text", "test_output_format": "text", "output": output.join("\n"), "tests": tests });
    // Gradescope wants a score if no test has one, but one given would override their sum.
    if tests.is_empty() {
        results["score"] = 0.into();
    }
    json::line(&results)
}

/// Tells the student why there are no marks. The run's inputs may not be known, so this replaces only
/// an earlier results file. If it fails, the cause that is being reported already matters more.
pub fn report_failure(path: &Path, cause: &str) {
    if let Ok(output) = Gate::default().writes(path, RESULTS) {
        let _ = output.replace(results(&Marks::default(), &[cause.to_owned()]));
    }
}
