//! `slides.html`: eleven slides, and a twelfth for the user's own discussion.

use super::chart::Chart;
use super::html::{self, element};
use super::{Study, findings, prose};
use crate::config::ReportSettings;
use crate::output::animation;
use crate::puzzle::{CostModel, Move, Puzzle, Replay};
use crate::support::text::{counted, joined, markup};

fn slide(heading: &str, body: &str, notes: &str) -> String {
    format!(
        "<section>\n{}<div class=\"body\">\n{body}</div>\n{}</section>\n",
        element("h2", heading),
        element("aside", notes)
    )
}

fn bullets(items: impl IntoIterator<Item = String>) -> String {
    format!("<ul>\n{}</ul>\n", items.into_iter().map(|item| format!("<li>{item}</li>\n")).collect::<String>())
}

pub fn render(study: &Study, charts: &[Chart; 3], settings: &ReportSettings) -> String {
    let (sample, findings, conclusions) = (prose::sample(study), findings::all(study), prose::conclusions(study));
    let opening =
        format!("Introduce the question: which search suits this puzzle, and at what price? The evidence is {sample}.");
    let hint = "<p class=\"hint\">Arrow keys move between slides; N shows the speaker's notes.</p>\n";
    let mut slides = vec![format!(
        "<section class=\"title\">\n{}{hint}{}</section>\n",
        html::masthead(settings),
        element("aside", &opening)
    )];

    let [puzzle, replay] = example(study);
    let describe = |method: crate::search::Method| {
        format!("<strong>{}</strong> {}", method.title(), markup(prose::how_it_works(method)))
    };
    let algorithms = bullets(prose::methods(study).into_iter().map(describe));
    let pricing = format!("All paths are priced alike: {}.", prose::pricing(study.common));
    let method = bullets(
        [&format!("{sample}."), &pricing]
            .into_iter()
            .map(String::as_str)
            .chain(prose::METHOD.split_inclusive(". "))
            .map(markup),
    );
    let basis = format!("Medians over the puzzles solved, under {} cost.", study.common);
    let remarks = [basis].into_iter().chain(prose::costs(study));
    let results = html::summary_table(study) + &element("p", &joined(remarks, " "));
    slides.extend([
        puzzle,
        slide("The algorithms", &algorithms, "They differ mainly in which waiting board they take next, and that decides what they can promise."),
        slide("How we measured", &method, "Boards expanded measure work on any machine, and the peak frontier stands for memory. Times hold for this machine only."),
        replay,
        slide("Summary of results", &results, "Read the moves and the cost for the quality of each answer, and then the last three columns for its price."),
    ]);
    for (chart, comparison) in charts.iter().zip(prose::comparisons(study)) {
        let notes = format!("Name the axes first. {} {}", chart.caption, comparison.as_deref().unwrap_or(""));
        slides.push(slide(
            chart.title,
            &(chart.svg.clone() + &element("p", comparison.as_deref().unwrap_or(&chart.caption))),
            &notes,
        ));
    }
    let surprises = match findings.is_empty() {
        true => element("p", "Nothing in these runs was out of the ordinary."),
        false => format!("<div class=\"dense\">{}</div>\n", bullets(findings.iter().map(html::finding))),
    };
    slides.push(slide(
        "Surprising discoveries",
        &surprises,
        &format!(
            "Ask what the audience expected before giving each figure. {}",
            joined(findings.iter().map(|finding| &finding.evidence), " ")
        ),
    ));
    let discussion = settings.discussion();
    if !discussion.is_empty() {
        let openings = discussion
            .iter()
            .take(5)
            .map(|text| markup(&text.split_inclusive(". ").next().unwrap_or("").chars().take(200).collect::<String>()));
        slides.push(slide(
            "Discussion",
            &format!("<div class=\"dense\">{}</div>\n", bullets(openings)),
            &discussion.join(" "),
        ));
    }
    slides.push(slide(
        "Conclusions",
        &bullets(conclusions.iter().map(|text| markup(text))),
        "Each line compares totals over the puzzles that all the algorithms solved. Then take questions.",
    ));
    html::page(
        settings,
        include_str!("assets/slides.css"),
        &format!("{}<script>\n{}</script>\n", slides.concat(), include_str!("assets/slides.js")),
    )
}

fn figure(svg: String, caption: &str) -> String {
    format!("<figure>\n{svg}{}</figure>\n", element("figcaption", caption))
}

/// Every board of a short path, which takes the animation's place on paper.
fn film_strip(puzzle: &Puzzle, moves: &[Move], model: CostModel) -> Option<String> {
    const MOST_FRAMES: usize = 12;
    let mut frames = (moves.len() < MOST_FRAMES).then(|| figure(animation::still(puzzle.start()), "start"))?;
    let mut replay = Replay::new(puzzle, model);
    for &step in moves {
        replay.play(step)?;
        frames += &figure(animation::still(&replay.board()), &format!("{}, cost {}", step.word(), replay.cost()));
    }
    Some(format!("<div class=\"strip\">\n{frames}</div>\n"))
}

/// The slide that shows a puzzle, and the one that replays its solution: a good one of watchable length.
fn example(study: &Study) -> [String; 2] {
    const WATCHABLE: usize = 9;
    let solved = study.algorithms.iter().flat_map(|&algorithm| study.solved(algorithm));
    let playable =
        solved.filter_map(|(subject, trial, path)| Some((subject, trial.algorithm, path, path.moves.as_ref()?)));
    let best = playable.min_by_key(|&(_, algorithm, path, _)| {
        (path.length == 0, !algorithm.is_optimal(), algorithm.cost() != study.common, path.length.abs_diff(WATCHABLE))
    });
    let subject = best.map_or(&study.subjects[0], |(subject, ..)| subject);
    let goal = figure(animation::still(subject.puzzle.goal()), "Goal");
    let boards =
        format!("<div class=\"boards\">\n{}{goal}</div>\n", figure(animation::still(subject.puzzle.start()), "Start"));
    let puzzle = slide(
        "The puzzle",
        &(boards.clone() + &element("p", prose::RULES)),
        "Moves are named for the direction in which the blank travels. Half of all arrangements cannot reach a given goal.",
    );
    let Some((_, algorithm, path, moves)) = best else {
        return [
            puzzle,
            slide(
                "A solution",
                &(boards + &element("p", "These runs gave no path that is short enough to replay.")),
                "The table and the findings say why.",
            ),
        ];
    };
    let account = format!(
        "{} solves {} in {}, at a {} cost of {}.",
        study.label(algorithm),
        prose::short_name(subject),
        counted(path.length, "move"),
        algorithm.cost(),
        path.cost
    );
    let playing = figure(
        animation::replay(&subject.puzzle, moves, algorithm.cost()),
        &crate::output::Notation::Letters.excerpt(&subject.puzzle, moves),
    );
    let strip = film_strip(&subject.puzzle, moves, algorithm.cost()).unwrap_or_default();
    let body = format!("{strip}<div class=\"boards\">\n{playing}</div>\n{}", element("p", &account));
    [
        puzzle,
        slide(
            "A solution, move by move",
            &body,
            &format!("Let it play through once, and point at the running cost. {account}"),
        ),
    ]
}
