//! The checks. Each begins after the handshake, and judges the engine's moves by our rules.

use std::fmt::Display;
use std::thread;
use std::time::{Duration, Instant};

use super::games::Sample;
use super::probe::{Failure, Probe, Search, Verdict, require};
use crate::game::{self, Game, Score};
use crate::protocol::{Command, Info, OptionDeclaration, Reply};

/// The time that an engine is given to send a `bestmove` that it should hold back.
const TEMPTATION: Duration = Duration::from_millis(200);

pub struct Check {
    pub name: &'static str,
    pub demand: &'static str,
    pub required: bool,
    pub run: fn(&mut Probe) -> Verdict,
}

pub fn all<G: Game>() -> Vec<Check> {
    let must = |name, demand, run| Check { name, demand, required: true, run };
    let may = |name, demand, run| Check { name, demand, required: false, run };
    vec![
        must("handshake", "uci gets a name, an author and uciok; isready gets readyok", handshake),
        must("options", "each option is declared in full and takes its own default", options),
        must("moves", "after 'position startpos moves' the move is legal", moves::<G>),
        must("fen", "after 'position fen' the move is legal", fen::<G>),
        must("info", "a search reports a score, and a legal pv that bestmove follows", info::<G>),
        must("mate-score", "a mate in one is played and scored 'mate 1'", mate_score::<G>),
        must("limits", "depth, nodes and limits of zero end a search", limits::<G>),
        must("time", "movetime and the mover's clock are kept", time::<G>),
        must("searchmoves", "the move is one of those listed", search_moves::<G>),
        must("infinite", "'go infinite' answers isready and waits for stop", infinite::<G>),
        must("ponder", "'go ponder' waits for ponderhit, if Ponder is declared", ponder::<G>),
        must("queue", "each go of one write gets one bestmove, in order", queue::<G>),
        must("game-over", "a finished game gets its score and 'bestmove (none)'", game_over::<G>),
        must("untidy", "tabs, CRLF, blank lines and unknown words do no harm", untidy::<G>),
        must("bad-position", "an illegal move gets an error, and go no move", bad_position::<G>),
        must("bad-option", "an unknown option or a value out of range gets an error", bad_option),
        must("quit", "quit ends the engine, even in a search", quit),
        must("end-of-input", "the end of input ends the engine", |probe| probe.await_exit(true)),
        may("variant", "UCI_Variant lists the game", variant::<G>),
        may("perft", "'go perft 2' agrees with our rules", perft::<G>),
    ]
}

/// Fails unless the moves can be played in turn and are written exactly as the protocol has them.
fn legal_line<'a, G: Game>(position: &G, line: impl Iterator<Item = &'a str>) -> Verdict {
    let mut position = position.clone();
    for text in line {
        let wrong = |error| Failure::Wrong(format!("{error}, in {}", position.fen()));
        let legal = position.parse_move(text).map_err(wrong)?;
        require(legal.to_string() == text, format_args!("'{text}' should be written '{legal}'"))?;
        position.make(legal);
    }
    Ok(())
}

fn legal_answer<G: Game>(probe: &mut Probe, sample: &Sample<G>) -> Verdict<Search> {
    let search = probe.await_move()?;
    require(search.best.is_some(), "it gave no move in a game that goes on")?;
    legal_line(sample.position(), search.best.iter().chain(&search.ponder).map(String::as_str))?;
    Ok(search)
}

fn search<G: Game>(probe: &mut Probe, sample: &Sample<G>, limits: impl Display) -> Verdict<Search> {
    probe.send(format_args!("{}\ngo {limits}", sample.by_moves()))?;
    legal_answer(probe, sample)
}

fn declared(probe: &Probe) -> Vec<OptionDeclaration> {
    let option = |reply: &Reply| if let Reply::Option(option) = reply { Some(option.clone()) } else { None };
    probe.introduction.iter().filter_map(option).collect()
}

fn accepted(probe: &mut Probe, command: Command) -> Verdict {
    probe.send(&command)?;
    require(probe.synchronize()?.is_none(), format_args!("it refused '{command}'"))
}

fn refused(probe: &mut Probe, command: impl Display) -> Verdict {
    probe.send(&command)?;
    require(probe.synchronize()?.is_some(), format_args!("no 'info string error:' came for '{command}'"))
}

fn handshake(probe: &mut Probe) -> Verdict {
    require(probe.introduction.iter().any(|reply| matches!(reply, Reply::Name(_))), "no 'id name' came")?;
    require(probe.introduction.iter().any(|reply| matches!(reply, Reply::Author(_))), "no 'id author' came")?;
    accepted(probe, Command::NewGame)
}

fn options(probe: &mut Probe) -> Verdict {
    for option in declared(probe) {
        let value =
            match &option {
                OptionDeclaration::Button { .. } | OptionDeclaration::String { .. } => continue,
                OptionDeclaration::Check { default: Some(default), .. } => default.to_string(),
                OptionDeclaration::Combo { default: Some(default), var, .. } if var.contains(default) => {
                    default.clone()
                }
                OptionDeclaration::Spin {
                    default: Some(default), min: Some(min), max: Some(max), ..
                } if (min..=max).contains(&default) => default.to_string(),
                _ => return require(false, format_args!("'{option}' lacks a range, or a default within it")),
            };
        accepted(probe, Command::SetOption { name: option.get_name().to_owned(), value: Some(value) })?;
    }
    Ok(())
}

fn moves<G: Game>(probe: &mut Probe) -> Verdict {
    Sample::<G>::varied().try_for_each(|sample| search(probe, &sample, "depth 1").map(drop))
}

fn fen<G: Game>(probe: &mut Probe) -> Verdict {
    Sample::<G>::varied().try_for_each(|sample| {
        probe.send(format_args!("{}\ngo depth 1", sample.by_fen()))?;
        legal_answer(probe, &sample).map(drop)
    })
}

fn info<G: Game>(probe: &mut Probe) -> Verdict {
    let start = Sample::<G>::start();
    let search = search(probe, &start, "depth 3")?;
    search.reports.iter().try_for_each(|report| legal_line(start.position(), report.moves.iter()))?;
    let last = search.reports.last().ok_or(Failure::Wrong("no 'info' line had a score".to_owned()))?;
    require(last.moves.iter().next() == search.best.as_deref(), "the last 'pv' does not begin with the move")
}

fn mate_score<G: Game>(probe: &mut Probe) -> Verdict {
    let sample = Sample::<G>::mated().taken_back();
    let search = search(probe, &sample, "depth 3")?;
    let mut position = sample.position().clone();
    if let Some(Ok(played)) = search.best.map(|text| position.parse_move(&text)) {
        position.make(played);
    }
    require(position.in_check() && position.count_moves() == 0, "the move does not mate")?;
    scored(&search.reports, Score::Mate(1))
}

fn scored(reports: &[Info], score: Score) -> Verdict {
    let last = reports.last().and_then(|report| report.score);
    require(last == Some(score), format_args!("the last score should be '{score}'"))
}

fn limits<G: Game>(probe: &mut Probe) -> Verdict {
    let start = Sample::<G>::start();
    let reports = search(probe, &start, "depth 2")?.reports;
    require(reports.iter().all(|report| report.depth <= Some(2)), "it searched beyond the depth")?;
    ["nodes 1000", "depth 0", "nodes 0", "movetime 0", "wtime -1 btime -1"]
        .iter()
        .try_for_each(|limit| search(probe, &start, limit).map(drop))
}

/// The allowance for `movetime` is wide, because the machine may be busy.
fn time<G: Game>(probe: &mut Probe) -> Verdict {
    const ALLOWED: Duration = Duration::from_secs(2);
    let second = Sample::<G>::varied().next().expect("the first sample has one ply");
    for (sample, limits) in [
        (&Sample::start(), "movetime 100"),
        (&Sample::start(), "wtime 2000 btime 9000000 winc 10 binc 10"),
        (&second, "wtime 9000000 btime 2000 movestogo 20"),
    ] {
        let start = Instant::now();
        search(probe, sample, limits)?;
        let spent = start.elapsed();
        require(spent < ALLOWED, format_args!("'go {limits}' took {} ms", spent.as_millis()))?;
    }
    Ok(())
}

fn search_moves<G: Game>(probe: &mut Probe) -> Verdict {
    let start = Sample::<G>::start();
    for pair in start.position().legal_moves().as_chunks::<2>().0.iter().step_by(8) {
        let listed = pair.map(|legal| legal.to_string());
        let best = search(probe, &start, format_args!("depth 2 searchmoves {}", listed.join(" ")))?.best;
        require(best.is_some_and(|best| listed.contains(&best)), "the move is not one of those listed")?;
    }
    Ok(())
}

/// Checks that a search is held back until `release`, even where a mate leaves nothing to search.
fn held_back<G: Game>(probe: &mut Probe, limits: &str, release: &Command) -> Verdict {
    for sample in [Sample::<G>::start(), Sample::mated().taken_back()] {
        probe.send(format_args!("{}\ngo {limits}", sample.by_moves()))?;
        thread::sleep(TEMPTATION);
        probe.synchronize()?;
        probe.send(release)?;
        legal_answer(probe, &sample)?;
    }
    Ok(())
}

fn infinite<G: Game>(probe: &mut Probe) -> Verdict {
    // A `stop` while idle must not reach the next search.
    probe.send(Command::Stop)?;
    held_back::<G>(probe, "infinite", &Command::Stop)
}

fn ponder<G: Game>(probe: &mut Probe) -> Verdict {
    if declared(probe).iter().any(|option| option.get_name() == "Ponder") {
        probe.send("setoption name Ponder value true")?;
        held_back::<G>(probe, "ponder wtime 500 btime 500", &Command::PonderHit)?;
    }
    Ok(())
}

fn queue<G: Game>(probe: &mut Probe) -> Verdict {
    let samples: Vec<_> = Sample::<G>::varied().collect();
    let rounds: Vec<_> =
        samples.iter().map(|sample| format!("{}\ngo infinite\nstop", sample.by_moves())).collect();
    probe.send(rounds.join("\n"))?;
    samples.iter().try_for_each(|sample| legal_answer(probe, sample).map(drop))?;
    probe.synchronize().map(drop)
}

fn game_over<G: Game>(probe: &mut Probe) -> Verdict {
    for (sample, score) in
        [(Sample::<G>::mated(), Score::Mate(0)), (Sample::repeated(), Score::Centipawns(0))]
    {
        probe.send(format_args!("{}\ngo depth 1", sample.by_moves()))?;
        let search = probe.await_move()?;
        require(search.best.is_none(), "the answer should be 'bestmove (none)'")?;
        scored(&search.reports, score)?;
    }
    Ok(())
}

fn untidy<G: Game>(probe: &mut Probe) -> Verdict {
    let sample = Sample::<G>::varied().next().expect("there are samples");
    let position = sample.by_moves().to_string().replace(' ', " \t");
    probe.send(format_args!("\n \r\nnonsense\n  {position} \r\ngo\tdepth  1\r"))?;
    legal_answer(probe, &sample).map(drop)
}

fn bad_position<G: Game>(probe: &mut Probe) -> Verdict {
    // The second time, the piece is no longer there.
    let first = G::start().legal_moves()[0];
    refused(probe, format_args!("position startpos moves {first} {first}"))?;
    probe.send("go depth 1")?;
    require(probe.await_move()?.best.is_none(), "it gave a move after refusing the position")?;
    search(probe, &Sample::<G>::start(), "depth 1").map(drop)
}

fn bad_option(probe: &mut Probe) -> Verdict {
    refused(probe, "setoption name No Such Option value 1")?;
    for option in declared(probe) {
        if let OptionDeclaration::Spin { name, min: Some(min), .. } = option {
            refused(probe, format_args!("setoption name {name} value {}", i128::from(min) - 1))?;
        }
    }
    Ok(())
}

fn quit(probe: &mut Probe) -> Verdict {
    probe.send("position startpos\ngo infinite\nquit")?;
    probe.await_exit(false)
}

fn variant<G: Game>(probe: &mut Probe) -> Verdict {
    let game = G::VARIANTS[0].name;
    let lists_game = |option: &OptionDeclaration| {
        matches!(option, OptionDeclaration::Combo { name, var, .. }
            if name == "UCI_Variant" && var.iter().any(|variant| variant == game))
    };
    require(declared(probe).iter().any(lists_game), format_args!("no UCI_Variant has 'var {game}'"))
}

fn perft<G: Game>(probe: &mut Probe) -> Verdict {
    Sample::<G>::varied().try_for_each(|sample| {
        probe.send(format_args!("{}\n{}", sample.by_fen(), Command::Perft(2)))?;
        let total = probe.read_until("'Nodes searched:'", |line| {
            Some(line.strip_prefix("Nodes searched:")?.trim().parse())
        })?;
        let expected = game::perft(sample.position(), 2);
        require(
            total == Ok(expected),
            format_args!("the total should be {expected} in {}", sample.position().fen()),
        )
    })
}
