//! `report.html`. Its length does not depend on the number of puzzles.

use super::chart::Chart;
use super::html::{self, element};
use super::{Study, findings, prose};
use crate::config::ReportSettings;
use crate::support::text::{joined, listed, markup};

/// About how many words of the user's own fit within five printed pages.
pub const ROOM_FOR_DISCUSSION: usize = 300;

pub fn render(study: &Study, charts: &[Chart; 3], settings: &ReportSettings) -> String {
    let (methods, findings, conclusions) = (prose::methods(study), findings::all(study), prose::conclusions(study));
    let (names, sample) =
        (listed(&methods.iter().map(|method| method.title()).collect::<Vec<_>>()), prose::sample(study));
    let paragraph = |text: &str| element("p", text);
    let section = |heading: &str, body: String| element("h2", heading) + &body;

    let highlights =
        joined(conclusions.iter().take(3).chain(findings.iter().take(2).map(|finding| &finding.headline)), " ");
    let summary = format!(
        "We ran {names} on {sample} and measured the paths that were found and the work that they took. {highlights}"
    );
    let cover =
        format!("<header>\n{}</header>\n{}", html::masthead(settings), section("Abstract", paragraph(&summary)));

    let descriptions =
        joined(methods.iter().map(|&method| format!("{} {}.", method.title(), prose::how_it_works(method))), " ");
    let task = paragraph(&format!(
        "{} The task is to take a start board to a goal board as cheaply as possible. {} {descriptions}",
        prose::RULES,
        prose::setting(study)
    ));

    let pricing = format!(
        "So that they compare, all paths are priced under one model, {} cost, in which {}.",
        study.common,
        prose::pricing(study.common)
    );
    let caption = markup(&format!("Table 1. Results on {sample}. Each figure is a median over the puzzles solved."));
    let results = paragraph(&joined([prose::METHOD.to_owned(), pricing].into_iter().chain(prose::costs(study)), " "))
        + &format!("<figure>\n{}<figcaption>{caption}</figcaption>\n</figure>\n", html::summary_table(study));

    let cited = |(number, sentence): (usize, Option<String>)| {
        Some(format!("{} (Figure {number}).", sentence?.trim_end_matches('.')))
    };
    let sentences: Vec<String> = (1..).zip(prose::comparisons(study)).filter_map(cited).collect();
    let mut comparison = paragraph(&match sentences.is_empty() {
        true => "These runs show no difference between algorithms in work, length or cost.".to_owned(),
        false => format!("These figures are for the puzzles that the algorithms all solved. {}", sentences.join(" ")),
    });
    if study.subjects.iter().any(|subject| subject.depth > Some(0)) {
        let figure = |(number, chart): (usize, &Chart)| {
            format!(
                "<figure>\n{}<figcaption>Figure {number}. {}</figcaption>\n</figure>\n",
                chart.svg,
                markup(&chart.caption)
            )
        };
        comparison.extend((1..).zip(charts).map(figure));
    }

    let mut discoveries: String =
        findings.iter().map(|finding| format!("<p>{}</p>\n", html::finding(finding))).collect();
    discoveries.extend(settings.discussion().iter().map(|text| paragraph(text)));
    if discoveries.is_empty() {
        discoveries = paragraph("Nothing in these runs was out of the ordinary.");
    }

    let body = [
        format!("<div class=\"cover\">\n{cover}</div>\n<div class=\"sheet\">\n"),
        section("1. The task", task),
        section("2. Summary of results", results),
        "</div>\n".to_owned(),
        section("3. Comparison of the algorithms", comparison),
        section("4. Surprising discoveries", discoveries),
        section("5. Conclusions", paragraph(&conclusions.join(" "))),
    ];
    html::page(settings, include_str!("assets/report.css"), &body.concat())
}
