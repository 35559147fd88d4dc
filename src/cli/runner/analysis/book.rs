//! `dragonfish-match book`.

use std::ops::RangeInclusive;
use std::path::Path;

use super::{Outcome, Shared, destination, explain, read, variant_of_games, variant_of_positions};
use crate::analysis::book::{Book, Order};
use crate::arena::openings::{BookFormat, Source};
use crate::catalogue::Rules;
use crate::cli::runner::values;
use crate::cli::runner::words::{Flag, UsageError, Word};
use crate::game::{Tactics, Timeline, Variant};
use crate::host::console::Console;
use crate::host::fresh_seed;
use crate::host::output::{Kind, Output};
use crate::record::epd::Epd;
use crate::{chaos, dragonchess};

/// The search of each opening, unless the command line limits it.
const NODES: u64 = 20_000;
/// The number of random openings, unless it is given.
const COUNT: usize = 1000;
const MAX_COUNT: usize = 10_000_000;
/// How far a score may lie from zero, unless the range is given: an expected result of 45 to 55 %.
const REACH: i32 = 20;

/// What the command's own flags say.
#[derive(Default)]
struct Request<'a> {
    out: Option<&'a Path>,
    source: Source,
    fen: Option<String>,
    seed: Option<u64>,
    count: Option<usize>,
    scores: Option<RangeInclusive<i32>>,
}

/// Runs the subcommand with the arguments that follow `book`.
pub fn run(arguments: &[String]) -> Outcome {
    let mut request = Request::default();
    let Some(shared) = Shared::parse(arguments, |flag| request.take(flag))? else { return Ok(()) };
    let shown = match &request.source.book {
        Some((path, BookFormat::Pgn)) => variant_of_games(&read(path)?),
        Some((path, BookFormat::Epd)) => variant_of_positions(&read(path)?),
        None => request.fen.as_deref().and_then(variant_of_positions),
    };
    let (rules, variant) = shared.variant(shown);
    match rules {
        Rules::Dragonchess => request.fulfil::<dragonchess::Position>(&shared, variant),
        Rules::Chaos => request.fulfil::<chaos::Position>(&shared, variant),
    }
}

impl<'a> Request<'a> {
    /// Tells whether the flag is one of this command's.
    fn take(&mut self, flag: &Flag<'a>) -> Result<bool, UsageError> {
        match flag.name {
            "out" => self.out = Some(destination(flag)?),
            "count" => self.count = Some(flag.single()?.number(1..=MAX_COUNT)?),
            "srand" => self.seed = Some(flag.single()?.number(0..=u64::MAX)?),
            "openings" => self.source = values::openings(flag)?.0,
            "fen" => self.fen = Some(Epd::parse(flag.single()?.value).fen),
            "score" => {
                let [min, max] = flag.keys(["min", "max"])?;
                let end = |word: Option<Word<'_>>, usual| {
                    word.map_or(Ok(usual), |word| word.number(-100_000..=100_000))
                };
                let (min, max) = (end(min, -REACH)?, end(max, REACH)?);
                if min > max {
                    return Err(flag.error(format_args!("min={min} is above max={max}")));
                }
                self.scores = Some(min..=max);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn start<G: Tactics>(&self, variant: Variant) -> Result<G, UsageError> {
        let Some(fen) = &self.fen else { return Ok(variant.start_position()) };
        let refuse = |cause: &dyn std::fmt::Display| UsageError(format!("-fen: {cause}"));
        let start = G::from_fen(fen).map_err(|error| refuse(&error))?;
        if self.source.book.is_some() {
            Err(refuse(&"the openings of a file have their own start"))
        } else if Timeline::new(start.clone()).outcome().is_some() {
            Err(refuse(&"the game is over in this position"))
        } else {
            Ok(start)
        }
    }

    fn fulfil<G: Tactics>(self, shared: &Shared<'_>, variant: Variant) -> Outcome {
        let out = self.out.ok_or_else(|| UsageError("write book -out FILE.epd".into()))?;
        let format = BookFormat::of(out);
        let output = Output::new(out, if format == BookFormat::Pgn { Kind::Pgn } else { Kind::Epd })?;
        let wanted = self.count.or(self.source.book.is_none().then_some(COUNT));
        let order = Order {
            start: self.start::<G>(variant)?,
            seed: self.seed.map_or_else(fresh_seed, Ok)?,
            count: wanted.unwrap_or(usize::MAX),
            scores: self.scores.unwrap_or(-REACH..=REACH),
            source: self.source,
        };
        let (panel, console) = (shared.panel(variant, NODES)?, Console::default());
        console.print(format_args!("Seed: {}", order.seed))?;
        let book = Book::make(&order, panel).map_err(|error| explain(error, out))?;
        output.replace(book.to_text(format).as_bytes())?;

        let (size, tried, median) = (book.size(), book.tried(), book.median_score());
        console.print(format_args!(
            "Kept {size} of {tried} distinct openings; White's median score in all was {median}"
        ))?;
        if let Some(wanted) = wanted.filter(|&wanted| size < wanted) {
            console.print(format_args!(
                "Warning: {wanted} were wanted, but no more were found; widen -score or add plies"
            ))?;
        }
        Ok(console.print(format_args!("Wrote {}", out.display()))?)
    }
}
