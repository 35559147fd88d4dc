//! The flags whose words make up one value.

use std::path::PathBuf;

use super::words::{Flag, UsageError, Word};
use crate::arena::adjudication::{DrawRule, ResignRule};
use crate::arena::config::PgnOutput;
use crate::arena::openings::{BookFormat, MAX_SEEDED_PLIES, Source};
use crate::seed::Shard;
use crate::stats::{Sprt, SprtModel};

/// The most that a count of moves or centipawns may be.
pub const MAX_AMOUNT: u32 = 1_000_000;

/// `-resign`.
pub fn resign(flag: &Flag<'_>) -> Result<ResignRule, UsageError> {
    let [moves, score, two_sided] = flag.keys(["movecount", "score", "twosided"])?;
    Ok(ResignRule {
        moves: flag.required(moves, "movecount")?.number(1..=MAX_AMOUNT)?,
        score: flag.required(score, "score")?.number(1..=MAX_AMOUNT)?,
        two_sided: two_sided.map_or(Ok(false), |word| word.switch())?,
    })
}

/// `-draw`.
pub fn draw(flag: &Flag<'_>) -> Result<DrawRule, UsageError> {
    let [after_move, moves, score] = flag.keys(["movenumber", "movecount", "score"])?;
    Ok(DrawRule {
        after_move: flag.required(after_move, "movenumber")?.number(0..=MAX_AMOUNT)?,
        moves: flag.required(moves, "movecount")?.number(1..=MAX_AMOUNT)?,
        score: flag.required(score, "score")?.number(0..=MAX_AMOUNT)?,
    })
}

/// `-maxmoves`, where zero sets no limit.
pub fn max_moves(flag: &Flag<'_>) -> Result<Option<u32>, UsageError> {
    Ok(Some(flag.single()?.number(0..=MAX_AMOUNT)?).filter(|&moves| moves > 0))
}

/// `-sprt`.
pub fn sprt(flag: &Flag<'_>) -> Result<Sprt, UsageError> {
    let [elo0, elo1, alpha, beta, model] = flag.keys(["elo0", "elo1", "alpha", "beta", "model"])?;
    let real = |word: Word<'_>| word.value.parse::<f64>().map_err(|_| word.error("expected a number"));
    let (elo0, elo1) = (real(flag.required(elo0, "elo0")?)?, real(flag.required(elo1, "elo1")?)?);
    let (alpha, beta) = (alpha.map_or(Ok(0.05), real)?, beta.map_or(Ok(0.05), real)?);
    let model = model.map_or(Ok(SprtModel::default()), |word| word.value.parse());
    model.and_then(|model| Sprt::new(elo0, elo1, alpha, beta, model)).map_err(|error| flag.error(error))
}

/// `-openings`.
pub fn openings(flag: &Flag<'_>) -> Result<Source, UsageError> {
    let [file, format, order, plies, start, policy] =
        flag.keys(["file", "format", "order", "plies", "start", "policy"])?;
    policy.map_or(Ok(()), |word| word.choice(&[("default", ())]))?;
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
    Ok(Source {
        book,
        shuffled: order.map_or(Ok(false), |word| word.choice(&[("sequential", false), ("random", true)]))?,
        plies: plies.map(|word| word.number(0..=longest)).transpose()?,
        skipped: start.map_or(Ok(1), |word| word.number(1..=u64::MAX))? - 1,
    })
}

/// `-pgnout`, in cutechess's form or fastchess's.
pub fn pgn_output(flag: &Flag<'_>) -> Result<PgnOutput, UsageError> {
    let (mut path, mut append, mut minimal) = (None, true, false);
    for (place, word) in flag.words().enumerate() {
        match word.key {
            "file" if word.text != "file" => path = Some(word.line()?),
            "append" => append = word.switch()?,
            "min" => minimal = word.switch()?,
            "notation" => word.choice(&[("san", ()), ("lan", ())])?,
            _ if place == 0 => path = Some(word.text),
            // Unfinished games are never written.
            "fi" => {}
            _ => return Err(word.error("this is not supported")),
        }
    }
    Ok(PgnOutput { path: path.ok_or_else(|| flag.error("the file is missing"))?.into(), append, minimal })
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
