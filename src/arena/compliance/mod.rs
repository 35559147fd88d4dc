//! Tells the author of an engine, check by check, where it departs from `protocol.md`.

mod checks;
mod games;
mod probe;

use std::io::{self, Write};

use crate::game::Game;
use crate::host::interrupt::Interrupt;
use crate::host::process::{Launch, ProcessError};
use probe::{Failure, Probe};

/// Runs every check on a fresh process and writes a line for each. Returns whether the engine
/// complies, which takes all the checks but the optional ones.
///
/// Once `interrupt` is triggered, the error is of the kind [`io::ErrorKind::Interrupted`].
pub fn check<G: Game>(launch: &Launch, interrupt: &Interrupt, output: &mut impl Write) -> io::Result<bool> {
    let checks = checks::all::<G>();
    let (mut passed, mut complies) = (0, true);
    for check in &checks {
        let mut probe = Probe::spawn(launch, interrupt.clone())?;
        let handshake = probe.shake_hands();
        let introduced = handshake.is_ok();
        let result = handshake.and_then(|()| (check.run)(&mut probe));
        let verdict = match (&result, check.required) {
            (Err(Failure::Unanswered(_, ProcessError::Interrupted)), _) => {
                return Err(io::ErrorKind::Interrupted.into());
            }
            (Ok(()), _) => "ok",
            (Err(_), true) => "FAIL",
            (Err(_), false) => "warn",
        };
        writeln!(output, "{verdict:<5} {:<14} {}", check.name, check.demand)?;
        match result {
            Ok(()) => passed += 1,
            Err(failure) => {
                complies &= introduced && !check.required;
                writeln!(output, "      {}", probe::excerpt(&failure.to_string()))?;
                probe.transcript().try_for_each(|line| writeln!(output, "        {line}"))?;
            }
        }
        // Every other check would fail in the same way, each after its own wait.
        if !introduced {
            break;
        }
    }
    writeln!(output, "Passed {passed} of {} checks", checks.len())?;
    Ok(complies)
}
