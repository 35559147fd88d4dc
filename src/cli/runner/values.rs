//! The flags whose words make up one value.

use std::path::PathBuf;

use super::words::{Flag, UsageError, Word};
use super::{Dialect, MAX_CONCURRENCY};
use crate::arena::adjudication::{DrawRule, ResignRule};
use crate::arena::config::PgnOutput;
use crate::arena::openings::{BookFormat, MAX_SEEDED_PLIES, Source};
use crate::arena::trace::DebugLog;
use crate::host::processors;
use crate::seed::Shard;
use crate::stats::{Sprt, SprtModel};

/// The most that a count of moves or centipawns may be.
pub const MAX_AMOUNT: u32 = 1_000_000;

/// The keys by which fastchess adds to the comments on moves. Ours have one form.
const COMMENT_KEYS: [&str; 9] =
    ["nodes", "seldepth", "nps", "hashfull", "tbhits", "timeleft", "latency", "pv", "match_line"];

/// `-resign`.
pub fn resign(flag: &Flag<'_>) -> Result<ResignRule, UsageError> {
    let [moves, score, two_sided] = flag.keys(["movecount", "score", "twosided"])?;
    Ok(ResignRule {
        moves: moves.map_or(Ok(1), |word| word.number(1..=MAX_AMOUNT))?,
        score: flag.required(score, "score")?.number(1..=MAX_AMOUNT)?,
        two_sided: two_sided.map_or(Ok(false), |word| word.switch())?,
    })
}

/// `-draw`, which in cutechess-cli `movenumber=0` turns off.
pub fn draw(flag: &Flag<'_>, dialect: Dialect) -> Result<Option<DrawRule>, UsageError> {
    let [after_move, moves, score] = flag.keys(["movenumber", "movecount", "score"])?;
    let amount =
        |word: Option<Word<'_>>, least| word.map_or(Ok(least), |word| word.number(least..=MAX_AMOUNT));
    if dialect == Dialect::Cutechess && amount(Some(flag.required(after_move, "movenumber")?), 0)? == 0 {
        return Ok(None);
    }
    Ok(Some(DrawRule {
        after_move: amount(after_move, 0)?,
        moves: amount(moves, 1)?,
        score: amount(score, 0)?,
    }))
}

/// `-maxmoves`, where zero sets no limit.
pub fn max_moves(flag: &Flag<'_>) -> Result<Option<u32>, UsageError> {
    Ok(Some(flag.single()?.number(0..=MAX_AMOUNT)?).filter(|&moves| moves > 0))
}

/// `-sprt`.
pub fn sprt(flag: &Flag<'_>, dialect: Dialect) -> Result<Sprt, UsageError> {
    let [elo0, elo1, alpha, beta, model] = flag.keys(["elo0", "elo1", "alpha", "beta", "model"])?;
    let real = |word: Word<'_>| word.value.parse::<f64>().map_err(|_| word.error("expected a number"));
    let (elo0, elo1) = (real(flag.required(elo0, "elo0")?)?, real(flag.required(elo1, "elo1")?)?);
    let (alpha, beta) = (alpha.map_or(Ok(0.05), real)?, beta.map_or(Ok(0.05), real)?);
    let usual = dialect.pick([SprtModel::Normalized, SprtModel::Logistic, SprtModel::Normalized]);
    let model = model.map_or(Ok(usual), |word| word.value.parse());
    model.and_then(|model| Sprt::new(elo0, elo1, alpha, beta, model)).map_err(|error| flag.error(error))
}

/// `-openings`, and whether its policy wants each meeting to begin with a new opening.
pub fn openings(flag: &Flag<'_>) -> Result<(Source, bool), UsageError> {
    let [file, format, order, plies, start, policy] =
        flag.keys(["file", "format", "order", "plies", "start", "policy"])?;
    let policies = [("default", false), ("round", true), ("encounter", true)];
    let shifts = policy.map_or(Ok(false), |word| word.choice(&policies))?;
    let formats = [("epd", BookFormat::Epd), ("pgn", BookFormat::Pgn)];
    let book = match (file, format) {
        (None, None) => None,
        (file, format) => {
            let path = PathBuf::from(flag.required(file, "file")?.line()?);
            let format = format.map_or(Ok(BookFormat::of(&path)), |word| word.choice(&formats))?;
            Some((path, format))
        }
    };
    let longest = if book.is_some() { MAX_AMOUNT as usize } else { MAX_SEEDED_PLIES };
    let source = Source {
        book,
        shuffled: order.map_or(Ok(false), |word| word.choice(&[("sequential", false), ("random", true)]))?,
        plies: plies.map(|word| word.number(0..=longest)).transpose()?,
        skipped: start.map_or(Ok(1), |word| word.number(1..=u64::MAX))? - 1,
    };
    Ok((source, shifts))
}

/// `-pgnout`, in cutechess's form or fastchess's.
pub fn pgn_output(flag: &Flag<'_>) -> Result<PgnOutput, UsageError> {
    let (mut path, mut append, mut minimal) = (None, true, false);
    for (place, word) in flag.words().enumerate() {
        match word.key {
            "file" if word.text != "file" => path = Some(word.line()?),
            "append" => append = word.switch()?,
            "min" => minimal = word.switch()?,
            "notation" => word.choice(&[("san", ()), ("lan", ()), ("uci", ())])?,
            key if word.text != key && COMMENT_KEYS.contains(&key) => {}
            _ if place == 0 => path = Some(word.text),
            // Unfinished games are never written.
            "fi" => {}
            _ => return Err(word.error("this is not supported")),
        }
    }
    Ok(PgnOutput { path: path.ok_or_else(|| flag.error("the file is missing"))?.into(), append, minimal })
}

/// `-epdout`, in cutechess's form or fastchess's: the file, and whether what it holds is kept.
pub fn epd_output(flag: &Flag<'_>) -> Result<(PathBuf, bool), UsageError> {
    let Ok([file, append]) = flag.keys(["file", "append"]) else {
        return Ok((flag.single()?.line()?.into(), true));
    };
    Ok((flag.required(file, "file")?.line()?.into(), append.map_or(Ok(true), |word| word.switch())?))
}

/// `-log`. The runner has no log but that of the dialogue with the engines.
pub fn log(flag: &Flag<'_>) -> Result<Option<DebugLog>, UsageError> {
    let [file, engine, ..] = flag.keys(["file", "engine", "level", "append", "compress", "realtime"])?;
    match engine.map_or(Ok(false), |word| word.switch())? {
        true => Ok(Some(DebugLog::File(flag.required(file, "file")?.line()?.into()))),
        false => Ok(None),
    }
}

/// `-concurrency`. As in fastchess, zero or less counts down from the number of cores.
pub fn concurrency(flag: &Flag<'_>) -> Result<usize, UsageError> {
    let most = MAX_CONCURRENCY as isize;
    Ok(match flag.single()?.number(-most..=most)? {
        games @ 1.. => games.unsigned_abs(),
        spare => processors::count().saturating_add_signed(spare).max(1),
    })
}

/// `-use-affinity`: the processors of a list such as `0,2-5`, or else all.
pub fn affinity(flag: &Flag<'_>) -> Result<Vec<usize>, UsageError> {
    let available = processors::available().map_err(|error| flag.error(error))?;
    let Some(word) = flag.optional()? else { return Ok(available) };
    let range = |part: &str| {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let range = first.parse().ok()?..=last.parse().ok()?;
        (!range.is_empty() && range.clone().all(|number| available.contains(&number))).then_some(range)
    };
    let ranges: Option<Vec<_>> = word.value.split(',').map(range).collect();
    let fault = || word.error(format_args!("expected a list such as 0,2-5 of the processors {available:?}"));
    Ok(ranges.ok_or_else(fault)?.into_iter().flatten().collect())
}

/// `-shard`.
pub fn shard(flag: &Flag<'_>) -> Result<Shard, UsageError> {
    let word = flag.single()?;
    match word.value.split_once('/').map(|(part, count)| (part.parse::<u64>(), count.parse())) {
        Some((Ok(part), Ok(count))) if (1..=count).contains(&part) => Ok(Shard { index: part - 1, count }),
        _ => Err(word.error("expected I/N, with I from 1 to N")),
    }
}

/// `-config`, by which fastchess loads and saves its state. Only the request not to load it can be met.
pub fn discarded_config(flag: &Flag<'_>) -> Result<(), UsageError> {
    match flag.keys(["discard", "outname"]) {
        Ok([Some(discard), _]) if discard.switch()? => Ok(()),
        _ => Err(flag.error("only discard=true is supported; -journal FILE saves and resumes a match")),
    }
}
