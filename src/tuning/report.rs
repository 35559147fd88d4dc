//! A run as one page with charts.

use maud::{Markup, html};

use super::history::{History, WINDOW};
use super::space::Space;
use crate::report::chart::{LineChart, Series};
use crate::report::page::{card, page, table, tile};

/// The whole page.
pub fn render(history: &History, space: &Space) -> String {
    let generations = &history.generations;
    let games = generations.iter().flat_map(|generation| &generation.results).map(|games| games.total());
    let mut tiles = vec![
        tile("Generations", generations.len(), ""),
        tile("Candidates' games", games.sum::<u64>(), ""),
        tile("Step size", format!("{:.2}", history.latest().step_size), ""),
    ];
    if let Some(elo) = history.check.as_ref().map(|check| check.estimate().elo) {
        tiles.insert(
            0,
            tile("Elo over the start", format!("{:.0}", elo.value), format!("± {:.0}", elo.margin)),
        );
    }
    let mut cards = vec![progress(history), fitness(history), step_size(history), values(history, space)];
    cards.extend(space.parameters.iter().enumerate().map(|(index, parameter)| {
        let path = (0_u32..).zip(&history.states).map(|(number, state)| (number.into(), state.values[index]));
        let series = [Series::exact(&parameter.name, path)];
        let start = history.states[0].values[index];
        card(&parameter.name, "Its value at the mean.", chart(&series, &[("start", start)]))
    }));
    page("Tuning run", &format!("{}. Seed {}.", history.verdict(), history.seed), &tiles, &cards)
}

fn chart<'a>(series: &'a [Series], guides: &'a [(&'a str, f64)]) -> LineChart<'a> {
    LineChart { x_label: "generation", series, guides }
}

fn progress(history: &History) -> Markup {
    let point = |number| (number as f64, history.progress(number).estimate().elo);
    let series =
        [Series { name: "mean".into(), points: (1..=history.generations.len()).map(point).collect() }];
    let explanation = format!("Elo of the last {WINDOW} means over the start, with its 95 % interval.");
    card("Progress", &explanation, chart(&series, &[("start", 0.0)]))
}

fn fitness(history: &History) -> Markup {
    let against = |(place, name): (usize, &String)| {
        let results = (1_u32..).zip(history.generations.iter().map(|generation| generation.results[place]));
        let met = results.filter(|(_, games)| games.total() > 0);
        Series::exact(name, met.map(|(number, games)| (number.into(), 100.0 * games.score())))
    };
    let all = history.players.iter().enumerate().map(against);
    let series: Vec<Series> = all.filter(|series| !series.points.is_empty()).collect();
    let explanation = "The candidates' score in percent against each opponent, until it is beaten.";
    card("Fitness", explanation, chart(&series, &[("even", 50.0)]))
}

fn step_size(history: &History) -> Markup {
    let path = (0_u32..).zip(&history.states).map(|(number, state)| (number.into(), state.step_size));
    let explanation = "The spread of the candidates, in units of each parameter's step.";
    card("Step size", explanation, chart(&[Series::exact("step size", path)], &[]))
}

fn values(history: &History, space: &Space) -> Markup {
    let rows = html! {
        @for (index, parameter) in space.parameters.iter().enumerate() {
            @let [start, tuned] = [&history.states[0], history.latest()].map(|state| state.values[index]);
            tr {
                th { (parameter.name) }
                @for number in [start, tuned, parameter.min, parameter.max] { td { (number) } }
            }
        }
    };
    let scale = if space.is_normalized() {
        " The start is scaled in the same way, so that the two compare."
    } else {
        ""
    };
    let explanation = format!("The mean of the distribution, as the agent file holds it.{scale}");
    card("Result", &explanation, table(["Option", "Start", "Tuned", "Least", "Most"], rows))
}
