//! The commands beyond UCI, which show the rules and the evaluation to people and scripts.

use super::output::send;
use super::translate::per_second;
use crate::engine::Engine;
use crate::game::{DrawReason, Outcome};
use crate::protocol::Reply;
use crate::search::Signals;

pub const HELP: &str = "\
Dragonfish plays Gygax's Dragonchess over UCI or UGI; protocol.md has the details.
A move is two squares, each a level, a file and a rank: 2g22g3.
The option UCI_Variant chooses chess or a game with exotic pieces instead.
  uci                              list the options
  ugi                              the same, and reply in UGI from now on
  setoption name NAME [value X]    set one
  isready                          wait until the engine is ready
  ucinewgame                       forget earlier searches
  position startpos [moves ...]    set the position
  position fen FEN [moves ...]
  go [LIMIT ...]                   search: depth N, nodes N, mate N, movetime MS,
                                   wtime MS, btime MS, winc MS, binc MS, movestogo N,
                                   infinite, ponder, searchmoves MOVE ...
  stop                             end the search
  ponderhit                        the move pondered on was played
  query p1turn|gameover|result     ask about the position
  go perft N                       count the move sequences of N plies
  d                                draw the position
  eval                             explain the static evaluation
  bench [DEPTH]                    search a fixed set of positions
  debug on|off                     report each search's time budget
  help                             show this list
  quit                             exit";

/// `d`.
pub fn draw(engine: &Engine) {
    let status = engine.status();
    let state = match status.outcome {
        Some(Outcome::Checkmate { .. }) => "Checkmate\n",
        Some(Outcome::Draw(DrawReason::Stalemate)) => "Draw by stalemate\n",
        Some(Outcome::Draw(DrawReason::Repetition)) => "Draw by repetition\n",
        Some(Outcome::Draw(DrawReason::PlyClock)) => "Draw by the ply clock\n",
        Some(Outcome::Draw(DrawReason::InsufficientMaterial)) => "Draw by lack of material\n",
        None if status.in_check => "Check\n",
        None => "",
    };
    send(format_args!("{}\n{state}Fen: {}", engine.diagram().trim_end(), engine.fen()));
}

/// `eval`.
pub fn explain(engine: &Engine) {
    let explanation = engine.explain();
    for (term, centipawns) in explanation.terms {
        // Adding zero turns −0 into 0.
        send(format_args!("{term:<16}{:>10.2}", centipawns + 0.0));
    }
    send(format_args!("Final evaluation: {}", explanation.total));
}

/// `bench`.
pub fn bench(engine: &Engine, depth: Option<u32>) {
    let bench = engine.bench(depth);
    send(format_args!("{} nodes {} nps", bench.nodes, per_second(bench.nodes, bench.elapsed)));
}

/// `go perft`. A stopped count prints no total, since it would be wrong.
pub fn perft(engine: &Engine, depth: u32, signals: &Signals) {
    match engine.perft(depth, signals, |first, leaves| send(format_args!("{first}: {leaves}"))) {
        Some(total) => send(format_args!("Nodes searched: {total}")),
        None => send(Reply::Text("perft stopped".to_owned())),
    }
}
