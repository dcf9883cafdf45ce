//! Line charts against depth. Series differ in marker and dash as well as colour, for grey print.

use std::collections::BTreeMap;

use super::Study;
use super::ranking::{COST, EXPANDED, LENGTH, Measure};
use super::study::median;
use crate::support::text::{grouped, joined, markup};

const WIDTH: f64 = 600.0;
const LEFT: f64 = 84.0;
const RIGHT: f64 = 440.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 172.0;

/// From Okabe and Ito's palette for colour-blind readers.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#000000", "#009e73", "#cc79a7", "#e69f00"];
const DASHES: [&str; 4] = ["none", "7 3", "2 3", "9 3 2 3"];
const MARKERS: [&str; 5] =
    ["m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3-3h6v6h-6z", "m0-4l4 7h-8z", "m-3-3l6 6m0-6l-6 6", "m0-4l4 4-4 4-4-4z"];

pub struct Chart {
    pub title: &'static str,
    pub caption: String,
    pub svg: String,
}

pub fn all(study: &Study) -> [Chart; 3] {
    let cost_axis = format!("Cost ({})", study.common);
    [
        chart(study, "Work against depth", "Boards expanded", EXPANDED),
        chart(study, "Path length", "Moves in the path", LENGTH),
        chart(study, "Path cost", &cost_axis, COST),
    ]
}

/// The vertical scale.
struct Scale {
    is_log: bool,
    ticks: Vec<f64>,
}

impl Scale {
    fn new(low: f64, high: f64) -> Self {
        if high <= 50.0 * low.max(1.0) {
            return Self { is_log: false, ticks: round_ticks(high, 5.0) };
        }
        let (first, last) = (low.max(1.0).log10().floor() as i32, high.log10().ceil() as i32);
        Self { is_log: true, ticks: (first..=last).map(|power| 10_f64.powi(power)).collect() }
    }

    fn y(&self, value: f64) -> f64 {
        let warp = |value: f64| if self.is_log { value.max(1.0).log10() } else { value };
        let (low, high) = (warp(self.ticks[0]), warp(self.ticks[self.ticks.len() - 1]));
        BOTTOM - (BOTTOM - TOP) * (warp(value) - low) / (high - low)
    }
}

/// About `count` round whole numbers from 0 to at least `high`.
fn round_ticks(high: f64, count: f64) -> Vec<f64> {
    let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let step = steps.find(|step| step * count >= high).unwrap_or(1.0);
    (0..=(high / step).ceil().max(1.0) as u32).map(|index| f64::from(index) * step).collect()
}

fn chart(study: &Study, title: &'static str, axis: &str, measure: Measure) -> Chart {
    let medians = |&algorithm| -> Vec<(f64, f64)> {
        let mut by_depth: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
        for (subject, trial, path) in study.solved(algorithm) {
            // A solved start takes no work, and zero has no place on a log scale.
            if let Some(depth) = subject.depth.filter(|&depth| depth > 0) {
                by_depth.entry(depth).or_default().push(measure(trial, path));
            }
        }
        by_depth.into_iter().filter_map(|(depth, values)| Some((depth as f64, median(values)?))).collect()
    };
    let series: Vec<Vec<(f64, f64)>> = study.algorithms.iter().map(medians).collect();
    let points = series.iter().flatten();
    let scale = Scale::new(
        points.clone().map(|point| point.1).fold(f64::MAX, f64::min),
        points.clone().map(|point| point.1).fold(1.0, f64::max),
    );
    let depths = round_ticks(points.clone().map(|point| point.0).fold(1.0, f64::max), 8.0);
    let x = |depth: f64| LEFT + (RIGHT - LEFT) * depth / depths[depths.len() - 1];
    let text = |x: f64, y: f64, anchor: &str, text: &str| {
        format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, markup(text))
    };

    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 {WIDTH} 212" role="img" aria-label="{title}" font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="#fff"/>"##
    );
    for &tick in &scale.ticks {
        svg += &format!(r##"<path d="M{LEFT} {:.1}H{RIGHT}" stroke="#ddd"/>"##, scale.y(tick));
        svg += &text(
            LEFT - 6.0,
            scale.y(tick) + 4.0,
            "end",
            &if tick < 1e7 { grouped(tick as u64) } else { format!("{tick:e}") },
        );
    }
    svg.extend(depths.iter().map(|&depth| text(x(depth), BOTTOM + 16.0, "middle", &depth.to_string())));
    svg += &format!(r##"<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="#333"/>"##);
    svg += &text((LEFT + RIGHT) / 2.0, BOTTOM + 34.0, "middle", "Depth of the puzzle (fewest moves)");
    let scaled = if scale.is_log { format!("{axis}, log scale") } else { axis.to_owned() };
    svg += &format!(
        r#"<g transform="rotate(-90)" font-size="{}">{}</g>"#,
        if scaled.len() > 30 { 10 } else { 12 },
        text(-(TOP + BOTTOM) / 2.0, 14.0, "middle", &scaled)
    );
    for (index, (line, &algorithm)) in series.iter().zip(&study.algorithms).enumerate() {
        let places: Vec<String> =
            line.iter().map(|&(depth, value)| format!("{:.1} {:.1}", x(depth), scale.y(value))).collect();
        let legend = TOP + 8.0 + index as f64 * (BOTTOM / series.len() as f64).min(20.0);
        let (colour, dash, marker) =
            (COLOURS[index % COLOURS.len()], DASHES[index % DASHES.len()], MARKERS[index % MARKERS.len()]);
        let curve = if places.is_empty() { String::new() } else { format!("M{}", places.join("L")) };
        let markers = joined(
            places.iter().chain([&format!("{} {legend}", RIGHT + 26.0)]).map(|place| format!("M{place}{marker}")),
            "",
        );
        svg += &format!(
            r#"<g fill="none" stroke="{colour}" stroke-width="1.4"><path d="{curve}M{} {legend}h28" stroke-dasharray="{dash}"/><path d="{markers}"/></g>"#,
            RIGHT + 12.0
        );
        let label = study.label(algorithm);
        svg += &format!(
            r#"<g font-size="{}">{}</g>"#,
            (210 / label.len()).min(12),
            text(RIGHT + 45.0, legend + 4.0, "start", &label)
        );
    }
    if points.count() == 0 {
        svg += &text(
            (LEFT + RIGHT) / 2.0,
            (TOP + BOTTOM) / 2.0 - 8.0,
            "middle",
            "No solved search of known depth to plot",
        );
    }
    Chart { title, caption: format!("{axis}: the median of the solved puzzles at each depth."), svg: svg + "</svg>\n" }
}
