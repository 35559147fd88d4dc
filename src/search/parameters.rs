//! Every tunable number of the search. They are constants, unless the cargo feature `tune` turns
//! them into options. Margins are in centipawns, and reductions in 1024ths of a ply.

use std::cell::Cell;

use crate::game::Parameter;

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $min:literal..=$max:literal;)*) => {
        /// The parameters that [`set`] can change: none without the `tune` feature.
        pub const TUNABLE: &[Parameter] = if cfg!(feature = "tune") {
            &[$(Parameter { name: stringify!($name), default: $default, min: $min, max: $max },)*]
        } else {
            &[]
        };

        #[expect(non_camel_case_types)]
        enum Index { $($name,)* }

        thread_local! {
            /// Each thread has its own, so that one process can play settings against each other.
            static VALUES: [Cell<i32>; [$($default,)*].len()] = const { [$(Cell::new($default),)*] };
        }

        $(
            $(#[$doc])*
            #[inline]
            pub(super) fn $name() -> i32 {
                if cfg!(feature = "tune") {
                    VALUES.with(|values| values[Index::$name as usize].get())
                } else {
                    $default
                }
            }
        )*
    };
}

/// Sets the parameter at `index` in [`TUNABLE`], for the searches that this thread starts.
pub fn set(index: usize, value: i32) {
    VALUES.with(|values| values[index].set(value));
}

/// Sets all of [`TUNABLE`] likewise.
pub fn set_all(values: &[i32]) {
    values.iter().enumerate().for_each(|(index, &value)| set(index, value));
}

/// Whether a parameter matters only in games on a clock.
pub fn needs_clock(name: &str) -> bool {
    name.starts_with("time_")
}

/// This thread's values of [`TUNABLE`].
pub(super) fn all() -> Vec<i32> {
    VALUES.with(|values| values[..TUNABLE.len()].iter().map(Cell::get).collect())
}

parameters! {
    /// What having the move is worth.
    tempo = 11 in 0..=40;
    /// The evaluation would fade to nothing when the ply clock reached this.
    fade_plies = 368 in 110..=1000;
    /// Only so much of it fades.
    fade_limit = 443 in 0..=2000;

    /// The most that each kind of correction can add.
    correction_pawns = 56 in 0..=240;
    correction_officers = 72 in 0..=240;
    correction_arrival = 99 in 0..=240;
    correction_rate = 81 in 8..=200;

    aspiration_depth = 4 in 2..=10;
    aspiration_window = 54 in 10..=150;
    /// Each fail high at the root takes a ply off the next try, up to so many.
    aspiration_plies = 1 in 0..=3;

    reverse_futility_depth = 8 in 1..=12;
    reverse_futility_margin = 93 in 20..=220;
    reverse_futility_improving = 79 in 0..=250;
    /// Sixteenths of a position's tension that are added to the margin.
    reverse_futility_tension = 5 in 0..=16;
    razor_depth = 2 in 0..=6;
    razor_margin = 286 in 100..=800;

    null_move_depth = 2 in 1..=6;
    null_move_lead = -7 in -120..=200;
    null_move_plies = 4 in 2..=8;
    /// A null move is reduced one more ply for so many plies of depth.
    null_move_depth_divisor = 4 in 2..=8;
    /// And one more for so much evaluation above beta.
    null_move_margin = 96 in 50..=500;
    null_move_verified_depth = 12 in 6..=20;

    probcut_depth = 5 in 2..=10;
    probcut_plies = 4 in 2..=7;
    probcut_margin = 260 in 50..=600;

    /// From this depth a node without a table move is searched a ply shallower.
    unguided_depth = 4 in 2..=12;
    hindsight_plies = 3 in 1..=7;
    hindsight_gain = -16 in -150..=250;
    hindsight_loss = 140 in 0..=400;

    /// Up to this depth, the root's moves are pruned as any others are.
    root_pruning_depth = 4 in 0..=8;
    late_move_base = 8 in 1..=25;
    /// Tenths of a move for each square of the depth.
    late_move_growth = 31 in 2..=80;
    /// A quiet move is skipped if its promise is this far below the best, and the margin for each ply.
    promise_base = 579 in 0..=1600;
    promise_margin = 202 in 0..=600;
    promise_history = 20 in 4..=100;
    futility_depth = 7 in 1..=12;
    futility_base = 30 in 0..=400;
    futility_margin = 66 in 20..=260;
    futility_tension = 6 in 0..=16;
    /// Comes off the margin for each ply by which a move's reduction exceeds the depth.
    futility_excess = 40 in 0..=160;
    quiet_exchange_margin = 65 in 10..=200;
    /// Up to this depth, every capture that loses material is skipped.
    losing_capture_depth = 2 in 0..=6;
    noisy_exchange_margin = 265 in 20..=500;

    singular_depth = 6 in 3..=11;
    /// Sixteenths of a centipawn for each ply.
    singular_margin = 62 in 8..=160;
    double_extension_margin = 14 in 5..=150;
    check_extension = 1 in 0..=1;

    reduction_base = 460 in -1500..=2500;
    /// Times the logarithms of the depth and of the move's number.
    reduction_growth = 462 in 100..=1000;
    /// For each factor of e by which a quiet move is less promising than the best.
    reduction_promise = 589 in 0..=1200;
    reduction_on_pv = 1142 in 0..=3000;
    reduction_was_principal = 613 in 0..=3000;
    reduction_expected_cutoff = 1438 in 0..=3000;
    reduction_many_cutoffs = 306 in 0..=3000;
    reduction_after_capture = 714 in 0..=3000;
    reduction_not_improving = 801 in 0..=3000;
    reduction_check = 1118 in 0..=3500;
    reduction_promising = 1649 in 0..=4000;
    reduction_upheaval = 941 in 0..=2048;
    /// For each centipawn of tension.
    reduction_tension = 2 in 0..=8;
    /// So much history is worth one ply.
    reduction_history = 3118 in 1000..=9000;
    /// A reduced move that beats the best so far by more is searched a ply deeper, by less a ply shallower.
    deeper_margin = 113 in 0..=400;
    shallower_margin = 14 in 0..=100;

    /// So much history orders a quiet move like one unit of promise.
    promise_weight = 21 in 2..=60;
    /// Sixteenths by which the histories after the last move, and after the one before, count.
    last_move_weight = 18 in 0..=48;
    earlier_move_weight = 7 in 0..=48;
    history_bonus = 306 in 50..=1000;
    history_penalty = 380 in 20..=1000;
    history_limit = 1646 in 500..=4000;
    /// Sixteenths of the quiet moves' history that are forgotten before each search.
    history_fading = 4 in 0..=12;
    /// So much capture history orders like one centipawn of gain.
    noisy_history_divisor = 26 in 4..=100;

    /// Sixteenths of the lead over beta that standing pat does not claim.
    quiescence_caution = 4 in 0..=16;
    quiescence_margin = 119 in 0..=400;
    /// Captures tried in one quiescence node, within so many plies of the main search.
    quiescence_moves = 2 in 1..=5;
    quiescence_broad_plies = 6 in 1..=12;

    time_target_percent = 75 in 30..=150;
    time_instability_percent = 70 in 0..=200;
    time_effort_base = 155 in 110..=250;
}
