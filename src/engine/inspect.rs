//! The commands beyond UCI, which show the rules and the evaluation to people and scripts.

use super::output::send;
use super::translate::per_second;
use crate::game::{self, DrawReason, Evaluator, Game, Outcome, Timeline};
use crate::protocol::Reply;
use crate::search::{self, BENCH_DEPTH, Signals};

/// A perft this shallow is over too soon to need interrupting.
const UNINTERRUPTED_PLIES: u32 = 2;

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
pub fn draw(game: &Timeline<impl Game>) {
    let position = game.position();
    let state = match game.outcome() {
        Some(Outcome::Checkmate { .. }) => "Checkmate\n",
        Some(Outcome::Draw(DrawReason::Stalemate)) => "Draw by stalemate\n",
        Some(Outcome::Draw(DrawReason::Repetition)) => "Draw by repetition\n",
        Some(Outcome::Draw(DrawReason::PlyClock)) => "Draw by the ply clock\n",
        Some(Outcome::Draw(DrawReason::InsufficientMaterial)) => "Draw by lack of material\n",
        None if position.in_check() => "Check\n",
        None => "",
    };
    send(format_args!("{}\n{state}Fen: {}", position.to_string().trim_end(), position.fen()));
}

/// `eval`.
pub fn explain<E: Evaluator>(evaluator: &E, position: &E::Game) {
    for (term, centipawns) in evaluator.explain(position) {
        // Adding zero turns −0 into 0.
        send(format_args!("{term:<16}{:>10.2}", centipawns + 0.0));
    }
    send(format_args!("Final evaluation: {}", evaluator.evaluate(position, &evaluator.accumulate(position))));
}

/// `bench`.
pub fn bench<E: Evaluator>(depth: Option<u32>) {
    let bench = search::bench::<E>(depth.unwrap_or(BENCH_DEPTH));
    send(format_args!("{} nodes {} nps", bench.nodes, per_second(bench.nodes, bench.elapsed)));
}

/// `go perft`. A stopped count prints no total, since it would be wrong.
pub fn perft<G: Game>(position: &G, depth: u32, signals: &Signals) {
    let print = &mut |first: G::Move, leaves| send(format_args!("{first}: {leaves}"));
    match divide(&mut position.clone(), depth, signals, print) {
        Some(total) => send(format_args!("Nodes searched: {total}")),
        None => send(Reply::Text("perft stopped".to_owned())),
    }
}

/// Counts the leaves under each move and returns their sum, or `None` once stopped.
fn divide<G: Game>(
    position: &mut G,
    depth: u32,
    signals: &Signals,
    report: &mut dyn FnMut(G::Move, u64),
) -> Option<u64> {
    let Some(below) = depth.checked_sub(1) else { return Some(1) };
    let mut total = 0;
    for legal in position.legal_moves() {
        if signals.is_stopped() {
            return None;
        }
        let undo = position.make(legal);
        let leaves = match below {
            ..=UNINTERRUPTED_PLIES => game::perft(position, below),
            _ => divide(position, below, signals, &mut |_, _| ())?,
        };
        position.unmake(undo);
        report(legal, leaves);
        total += leaves;
    }
    Some(total)
}
