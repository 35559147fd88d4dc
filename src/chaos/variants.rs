//! The variants, and the positions of the benchmark.

use crate::game::Variant;

// The aliases are those of cutechess and lichess.
const CHESS: Variant = Variant {
    aliases: &["standard", "from position"],
    is_usual: true,
    ..variant("chess", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
};
const CHAOS: Variant = variant("chaos", "rhmqkaxr/pppppppp/8/8/8/8/PPPPPPPP/RHMQKAXR w KQkq - 0 1");
pub const LICH: Variant = variant("lich", "1ymqkmy1/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1");
pub const SWARM: Variant =
    variant("swarm", "2bqkb2/pppppppp/pppppppp/pppppppp/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1");
pub const FORTRESS: Variant =
    variant("fortress", "rhb1kbhr/pppppppp/pppppppp/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");

const fn variant(name: &'static str, start: &'static str) -> Variant {
    Variant { name, aliases: &[], start, is_usual: false }
}

pub const ALL: &[Variant] = &[CHESS, CHAOS, LICH, SWARM, FORTRESS];

pub const BENCH_POSITIONS: &[&str] = &[
    CHESS.start,
    CHAOS.start,
    LICH.start,
    SWARM.start,
    FORTRESS.start,
    "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 4 9",
    "r2qk2r/pp1h1ppp/2m1pa2/3p2x1/2XP4/2H1PA2/PP1M1PPP/R2QK2R w KQkq - 4 12",
    "8/5pk1/4p1p1/r6p/4PP1P/1R4P1/5K2/8 w - - 0 40",
];
