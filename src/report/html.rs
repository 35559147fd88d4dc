//! The report as a page.

use maud::{Markup, html};

use super::chart::{BarChart, LineChart, Series, round_step, track};
use super::page::{card, page, table, tile};
use super::standings::rate_rounds;
use super::summary::{Lengths, Summary, Test};
use super::{Duel, Standing, Totals};
use crate::stats::{Estimate, GameCounts, Interval, RoundElo, Sample};

/// A line needs no more points than this to look smooth.
const POINTS: usize = 200;

pub(super) fn render(summary: &Summary) -> String {
    let mut tiles = Vec::new();
    let mut cards = vec![standings(summary)];
    let title = match summary.only_duel() {
        Some(duel) => {
            tiles.extend(duel_tiles(duel, summary.sprt.as_ref()));
            cards.extend(duel_cards(summary, duel));
            summary.names.join(" vs ")
        }
        None => {
            let players = summary.standings.0.len();
            tiles.push(tile("Games", summary.games, format!("{players} players")));
            cards.extend([cross_table(summary), round_ratings(summary)]);
            format!("Tournament of {players} players")
        }
    };
    let white = summary.white;
    tiles.push(tile(
        "White scores",
        percent(white.score()),
        format!("{} drawn", percent(white.draw_ratio())),
    ));
    if summary.duplicates > 0 {
        tiles.push(tile("Duplicate games", summary.duplicates, "left out of ratings and tests"));
    }
    cards.extend(summary.plies.iter().flat_map(|lengths| [game_lengths(lengths), endings(summary)]));
    cards.push(settings(summary));
    page(&title, &format!("{} games. Every margin is half of a 95% interval.", summary.games), &tiles, &cards)
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn wins_losses_draws(games: GameCounts) -> String {
    format!("+{} −{} ={}", games.wins, games.losses, games.draws)
}

fn duel_tiles(duel: Duel, test: Option<&Test>) -> Vec<Markup> {
    let Estimate { elo, normalized_elo, los } = duel.estimate();
    let measured =
        |label, Interval { value, margin }| tile(label, format!("{value:+.1}"), format!("± {margin:.1}"));
    let mut tiles = vec![
        tile("Score", percent(duel.games.score()), wins_losses_draws(duel.games)),
        measured("Elo", elo),
        measured("Normalized Elo", normalized_elo),
        tile("Superiority", percent(los), "likelihood (LOS)"),
    ];
    tiles.extend(test.map(|Test { accepted, llr, .. }| {
        let verdict = accepted.map_or("Open".into(), |hypothesis| format!("Accepts {hypothesis}"));
        tile("SPRT", verdict, format!("LLR {llr:.2}"))
    }));
    tiles
}

/// The state of a match of two after every so many whole pairs, and at its end.
fn history(totals: &Totals) -> Vec<Duel> {
    let stride = totals.games().div_ceil(POINTS as u64).next_multiple_of(2);
    let mut so_far = Totals::default();
    let snapshot = |(number, entry)| {
        so_far.add_entry(number, entry);
        (so_far.games().is_multiple_of(stride) || so_far.games() == totals.games()).then(|| so_far.duel(0, 1))
    };
    totals.entries().filter_map(snapshot).collect()
}

fn duel_cards(summary: &Summary, duel: Duel) -> Vec<Markup> {
    let history = history(summary.totals);
    let games = |duel: &Duel| duel.games.total() as f64;
    let name = &summary.names[0];

    // The first margins are so wide that they would flatten the rest of the line.
    let settled = history[history.len() / 20..].iter();
    let points = settled.map(|duel| (games(duel), duel.estimate().elo)).collect();
    let series = &[Series { name: name.clone(), points }];
    let chart = LineChart { x_label: "games", series, guides: &[("", 0.0)] };
    let mut cards = vec![card("Elo difference", &format!("The lead of {name} as the games came in."), chart)];

    if let Some(Test { settings, bounds: (lower, upper), .. }) = summary.sprt {
        let series =
            &[Series::exact("LLR", history.iter().map(|duel| (games(duel), settings.llr(duel.sample()))))];
        let chart = LineChart { x_label: "games", series, guides: &[("H0", lower), ("H1", upper)] };
        cards.push(card(
            "Sequential test",
            "The log-likelihood ratio, and the bounds that end the test.",
            chart,
        ));
    }
    if let Sample::Pairs(pairs) = duel.sample() {
        let bars: Vec<_> = ["0", "½", "1", "1½", "2"].map(String::from).into_iter().zip(pairs.0).collect();
        let explanation = format!("What {name} scored from each two games with swapped colours.");
        cards.push(card("Pairs", &explanation, BarChart { x_label: "points", bars: &bars }));
    }
    cards
}

fn row_heading(rank: usize, row: &Standing) -> Markup {
    html! { th { span { (rank) } (row.name) } }
}

fn standings(summary: &Summary) -> Markup {
    let rows = &summary.standings.0;
    let reach = rows.iter().map(|row| row.elo.value.abs() + row.elo.margin).fold(1.0, f64::max);
    let place = |elo: f64| 0.5 + elo / reach / 2.0;
    let body = html! {
        @for (row, rank) in rows.iter().zip(1..) {
            @let Interval { value, margin } = row.elo;
            tr {
                (row_heading(rank, row))
                td { strong { (format!("{:+}", value.round() as i64)) } }
                td { (margin.round()) }
                td { (track(row.player, place(value - margin)..place(value + margin), Some(place(value)))) }
                @for count in [row.games.total(), row.games.wins, row.games.losses, row.games.draws, row.forfeits] {
                    td { (count) }
                }
                td { (percent(row.games.score())) }
                td { (row.round_elo.round()) }
            }
        }
    };
    let headings =
        ["Player", "Elo", "±", "", "Games", "Wins", "Losses", "Draws", "Forfeits", "Score", "Round Elo"];
    card(
        "Standings",
        "Maximum-likelihood ratings against a mean of zero.",
        html! { (table(headings, body)) @for remark in summary.remarks { p { (remark) "." } } },
    )
}

fn cross_table(summary: &Summary) -> Markup {
    let rows = &summary.standings.0;
    let body = html! {
        @for (row, rank) in rows.iter().zip(1..) {
            tr {
                (row_heading(rank, row))
                @for column in rows {
                    @let games = summary.totals.duel(row.player, column.player).games;
                    @let lead = games.score() - 0.5;
                    @if games.total() == 0 { td { "·" } } @else {
                        td class=(if lead < 0.0 { "behind" } else { "ahead" })
                            style={ "--lead:" (percent(lead.abs())) }
                            title=(wins_losses_draws(games)) { (games.points()) " / " (games.total()) }
                    }
                }
            }
        }
    };
    let headings = ["Player".to_owned()].into_iter().chain((1..=rows.len()).map(|rank| rank.to_string()));
    card("Cross table", "Points and games of each row against each column.", table(headings, body))
}

fn round_ratings(summary: &Summary) -> Markup {
    let players = summary.names.len();
    let mut rounds = 0_usize;
    rate_rounds(players, summary.totals, |_| rounds += 1);

    let mut series: Vec<_> =
        summary.names.iter().map(|name| Series::exact(name, [(0.0, RoundElo::START)])).collect();
    let mut round = 0_usize;
    rate_rounds(players, summary.totals, |ratings| {
        round += 1;
        if (rounds - round).is_multiple_of(rounds.div_ceil(POINTS)) {
            for (series, &value) in series.iter_mut().zip(ratings) {
                series.points.push((round as f64, Interval { value, margin: 0.0 }));
            }
        }
    });
    for (player, series) in series.iter_mut().enumerate() {
        if summary.totals.results(player).total() == 0 {
            series.points.clear();
        }
    }
    let explanation = format!("Classical ratings from {}, with K = {}.", RoundElo::START, RoundElo::K);
    card("Elo round by round", &explanation, LineChart { x_label: "rounds", series: &series, guides: &[] })
}

fn game_lengths(&Lengths { shortest, median, mean, longest, counts }: &Lengths) -> Markup {
    // A side mates on every other ply, so an odd width would make the columns alternate.
    let width = (round_step((longest + 1) as f64 / 30.0) as usize).max(1).next_multiple_of(2);
    let bar = |first: usize| {
        let last = first + width - 1;
        (format!("{first}–{last}"), counts.range(first..=last).map(|(_, games)| games).sum())
    };
    let bars: Vec<_> = (0..=longest).step_by(width).map(bar).collect();
    let explanation = format!("From {shortest} to {longest} plies; median {median}, mean {mean:.1}.");
    card("Game lengths", &explanation, BarChart { x_label: "plies", bars: &bars })
}

fn endings(summary: &Summary) -> Markup {
    let rows = html! {
        table.shares { tbody {
            @for (ending, games, share) in summary.ranked_endings() {
                tr { th { (ending) } td { (games) } td { (percent(share)) } td { (track(0, 0.0..share, None)) } }
            }
        } }
    };
    card("Endings", "What decided the games.", rows)
}

fn settings(summary: &Summary) -> Markup {
    let list = html! {
        div.wide {
            @for source in summary.matches {
                details { summary { (source.caption()) } pre { (format!("{:#}", source.header.configuration)) } }
            }
        }
    };
    card("Matches", "The settings that each journal records.", list)
}
