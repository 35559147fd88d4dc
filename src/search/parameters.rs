//! Every tunable number of the search. They are constants, unless the cargo feature `tune` turns
//! them into options. Margins are in centipawns, and reductions in 1024ths of a ply.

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

        static VALUES: &[std::sync::atomic::AtomicI32] = {
            static VALUES: [std::sync::atomic::AtomicI32; [$($default,)*].len()] =
                [$(std::sync::atomic::AtomicI32::new($default),)*];
            &VALUES
        };

        $(
            $(#[$doc])*
            #[inline]
            pub(super) fn $name() -> i32 {
                if cfg!(feature = "tune") {
                    VALUES[Index::$name as usize].load(std::sync::atomic::Ordering::Relaxed)
                } else {
                    $default
                }
            }
        )*
    };
}

/// Sets the parameter at `index` in [`TUNABLE`], for the whole process.
pub fn set(index: usize, value: i32) {
    VALUES[index].store(value, std::sync::atomic::Ordering::Relaxed);
}

parameters! {
    /// What having the move is worth.
    tempo = 20 in 0..=60;
    /// The evaluation would fade to nothing when the ply clock reached this.
    fade_plies = 220 in 110..=1000;
    /// Only so much of it fades.
    fade_limit = 400 in 0..=2000;

    aspiration_depth = 4 in 2..=10;
    aspiration_window = 30 in 5..=100;

    reverse_futility_depth = 8 in 1..=12;
    reverse_futility_margin = 60 in 20..=250;
    razor_depth = 3 in 0..=6;
    razor_margin = 220 in 100..=800;

    null_move_depth = 3 in 1..=6;
    null_move_plies = 4 in 2..=6;
    /// A null move is reduced one more ply for so many plies of depth.
    null_move_depth_divisor = 4 in 2..=8;
    /// And one more for so much evaluation above beta.
    null_move_margin = 200 in 50..=500;

    /// From this depth a node without a table move is searched a ply shallower.
    unguided_depth = 4 in 2..=12;

    late_move_base = 6 in 1..=30;
    /// Tenths of a move for each square of the depth.
    late_move_growth = 20 in 5..=60;
    futility_depth = 7 in 1..=12;
    futility_base = 60 in 0..=300;
    futility_margin = 65 in 20..=250;
    quiet_exchange_margin = 50 in 10..=200;
    noisy_exchange_margin = 110 in 20..=300;

    singular_depth = 6 in 4..=12;
    /// Sixteenths of a centipawn for each ply.
    singular_margin = 32 in 8..=96;
    double_extension_margin = 30 in 5..=150;
    check_extension = 1 in 0..=1;

    reduction_base = 800 in 0..=2048;
    /// Times the logarithms of the depth and of the move's number.
    reduction_growth = 400 in 200..=800;
    reduction_on_pv = 900 in 0..=2048;
    reduction_expected_cutoff = 1000 in 0..=2048;
    reduction_not_improving = 500 in 0..=2048;
    reduction_check = 1000 in 0..=2048;
    reduction_promising = 1000 in 0..=2048;
    reduction_upheaval = 1024 in 0..=2048;
    /// So much history is worth one ply.
    reduction_history = 8000 in 2000..=30000;

    /// These three are added to a quiet move's history when it is ordered.
    check_bonus = 10000 in 0..=40000;
    escape_bonus = 12000 in 0..=40000;
    danger_penalty = 14000 in 0..=40000;

    history_bonus = 200 in 50..=500;
    history_bonus_limit = 1800 in 500..=4000;
    /// So much capture history orders like one centipawn of gain.
    noisy_history_divisor = 32 in 4..=256;

    quiescence_margin = 130 in 0..=400;
    /// Captures tried in one quiescence node.
    quiescence_moves = 3 in 1..=12;

    time_target_percent = 75 in 30..=150;
    time_instability_percent = 70 in 0..=200;
    time_effort_base = 155 in 110..=250;
}
