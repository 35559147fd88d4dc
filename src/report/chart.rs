//! Charts as inline SVG, which take their colours from the [page](super::page) around them.

use std::ops::Range;

use maud::{Markup, Render, html};

use crate::stats::Interval;

/// The plot area within a drawing of 520 by 280 units. The y axis runs upwards.
const HORIZONTAL: Range<f64> = 52.0..496.0;
const VERTICAL: Range<f64> = 236.0..14.0;
/// The style sheet has this many colours.
const CHOSEN_COLOURS: usize = 8;

/// The style that gives the series with this index a colour of its own.
fn colour(index: usize) -> String {
    let Some(further) = index.checked_sub(CHOSEN_COLOURS) else {
        return format!("color:var(--colour{index})");
    };
    // Steps of the golden angle never repeat, and the lightness sets these apart from the chosen ones.
    let (hue, lightness) = ((120.0 + 137.508 * further as f64) % 360.0, [42, 78, 56][further / 5 % 3]);
    format!("color:light-dark(oklch({lightness}% .15 {hue:.1}),oklch({}% .13 {hue:.1}))", lightness + 10)
}

/// A line through points, in a band if their values have margins.
#[derive(Clone, Debug, Default)]
pub struct Series {
    /// Its name in the legend.
    pub name: String,
    /// Each x with its y, from left to right.
    pub points: Vec<(f64, Interval)>,
}

impl Series {
    /// A line without a band.
    pub fn exact(name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let points = points.into_iter().map(|(x, value)| (x, Interval { value, margin: 0.0 })).collect();
        Self { name: name.to_owned(), points }
    }
}

/// Lines over a counted x axis, such as games, rounds or generations.
#[derive(Clone, Debug, Default)]
pub struct LineChart<'a> {
    /// What x counts.
    pub x_label: &'a str,
    /// The lines, coloured in order. Several get a legend, which leaves out those without points.
    pub series: &'a [Series],
    /// Labelled levels, drawn as dashed lines.
    pub guides: &'a [(&'a str, f64)],
}

impl Render for LineChart<'_> {
    fn render(&self) -> Markup {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let levels = points().flat_map(|(_, y)| [y.value - y.margin, y.value + y.margin]);
        let x = Axis::new(points().map(|&(x, _)| x), 1.0, HORIZONTAL);
        let y = Axis::new(levels.chain(self.guides.iter().map(|&(_, level)| level)), 0.0, VERTICAL).widened();
        let path = |series: &Series, margins: f64| -> Vec<String> {
            let place = |(at, level): &(f64, Interval)| {
                format!("{},{}", x.place(*at), y.place(level.value + margins * level.margin))
            };
            series.points.iter().map(place).collect()
        };
        let band = |series| path(series, 1.0).into_iter().chain(path(series, -1.0).into_iter().rev());
        let drawn = || self.series.iter().enumerate().filter(|(_, series)| !series.points.is_empty());
        let marks = html! {
            @for &(label, level) in self.guides {
                line.guide x1=(HORIZONTAL.start) x2=(HORIZONTAL.end) y1=(y.place(level)) y2=(y.place(level)) {}
                text x=(HORIZONTAL.start + 6.0) y=(y.place(level)) dy="-4" { (label) }
            }
            @for (index, series) in drawn() {
                g style=(colour(index)) {
                    title { (series.name) }
                    @if series.points.iter().any(|(_, level)| level.margin > 0.0) {
                        polygon.band points=(band(series).collect::<Vec<_>>().join(" ")) {}
                    }
                    polyline.line points=(path(series, 0.0).join(" ")) {}
                    @if let Some((at, level)) = series.points.last() {
                        circle.bar cx=(x.place(*at)) cy=(y.place(level.value)) r="3" {}
                    }
                }
            }
        };
        html! {
            (frame(self.x_label, x.ticks(), &y, marks))
            @if self.series.len() > 1 {
                ul.legend {
                    @for (index, series) in drawn() {
                        li style=(colour(index)) { span { (series.name) } }
                    }
                }
            }
        }
    }
}

/// Counts as columns, side by side.
#[derive(Clone, Debug, Default)]
pub struct BarChart<'a> {
    /// What the columns stand for.
    pub x_label: &'a str,
    /// Each column's label and height. Of many labels, only some are drawn.
    pub bars: &'a [(String, u64)],
}

impl Render for BarChart<'_> {
    fn render(&self) -> Markup {
        let x = Axis::new([0.0, self.bars.len() as f64], 1.0, HORIZONTAL);
        let heights = self.bars.iter().map(|&(_, count)| count as f64);
        let y = Axis::new(heights.chain([0.0, 1.0]), 1.0, VERTICAL).widened();
        let columns = || (0_u32..).map(f64::from).zip(self.bars);
        let marks = html! {
            @for (column, (label, count)) in columns() {
                @let (left, right, top) = (x.place(column + 0.08), x.place(column + 0.92), y.place(*count as f64));
                path.bar style=(colour(0)) d={ "M" (left) "," (VERTICAL.start) "V" (top) "H" (right) "V" (VERTICAL.start) } {
                    title { (label) ": " (count) }
                }
            }
        };
        let labelled = columns().step_by(self.bars.len().div_ceil(7).max(1));
        frame(
            self.x_label,
            labelled.map(|(column, (label, _))| (x.place(column + 0.5), label.clone())),
            &y,
            marks,
        )
    }
}

/// A horizontal bar for a table cell that covers `span`, with an optional dot. All lie between 0 and 1.
pub fn track(colour_index: usize, span: Range<f64>, dot: Option<f64>) -> Markup {
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    html! {
        div.track style=(colour(colour_index)) {
            i style={ "left:" (percent(span.start)) ";width:" (percent(span.end - span.start)) } {}
            @if let Some(dot) = dot { b style={ "left:" (percent(dot)) } {} }
        }
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `size`.
pub fn round_step(size: f64) -> f64 {
    let power = 10_f64.powf(size.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= size).unwrap_or(10.0)
}

fn frame(x_label: &str, x_ticks: impl Iterator<Item = (f64, String)>, y: &Axis, marks: Markup) -> Markup {
    html! {
        svg viewBox="0 0 520 280" role="img" aria-label={ "Chart over " (x_label) } {
            @for (height, label) in y.ticks() {
                line.grid x1=(HORIZONTAL.start) x2=(HORIZONTAL.end) y1=(height) y2=(height) {}
                text x=(HORIZONTAL.start - 8.0) y=(height) dy="4" text-anchor="end" { (label) }
            }
            @for (place, label) in x_ticks {
                text x=(place) y=(VERTICAL.start + 18.0) text-anchor="middle" { (label) }
            }
            text x=(HORIZONTAL.start.midpoint(HORIZONTAL.end)) y="274" text-anchor="middle" { (x_label) }
            (marks)
        }
    }
}

/// Maps values to places in the drawing, with ticks at round values.
struct Axis {
    values: Range<f64>,
    step: f64,
    places: Range<f64>,
}

impl Axis {
    fn new(values: impl IntoIterator<Item = f64>, least_step: f64, places: Range<f64>) -> Self {
        let extent = values.into_iter().map(|value| value..value);
        let values = match extent.reduce(|all, one| all.start.min(one.start)..all.end.max(one.end)) {
            Some(values) if values.end - values.start > 1e-9 => values,
            Some(single) => single.start - 1.0..single.end + 1.0,
            None => 0.0..1.0,
        };
        Self { step: round_step((values.end - values.start) / 7.0).max(least_step), values, places }
    }

    /// Moves both ends out to a tick.
    fn widened(self) -> Self {
        let Self { values, step, .. } = &self;
        Self { values: (values.start / step).floor() * step..(values.end / step).ceil() * step, ..self }
    }

    /// The place of a value, to a tenth of a unit.
    fn place(&self, value: f64) -> f64 {
        let share = (value - self.values.start) / (self.values.end - self.values.start);
        (10.0 * (self.places.start + share * (self.places.end - self.places.start))).round() / 10.0
    }

    /// The place and label of each tick.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10() - 1e-6).ceil().max(0.0) as usize;
        let first = (self.values.start / self.step - 1e-6).ceil() as i64;
        let last = (self.values.end / self.step + 1e-6).floor() as i64;
        let values = (first..=last).map(|index| index as f64 * self.step);
        values.map(move |value| (self.place(value), format!("{value:.decimals$}")))
    }
}
