//! Time controls, and the clock that one side plays on.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use thiserror::Error;

/// The longest time that any setting may name: a year.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

/// How much time a side has. `Display` writes it as PGN's `TimeControl` tag does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeControl {
    /// No clock.
    #[default]
    Unlimited,
    /// The same time for each move.
    PerMove(Duration),
    /// A stock of time.
    Stock {
        /// After how many moves `base` is added again, if ever.
        period: Option<NonZeroU32>,
        /// The time at the start.
        base: Duration,
        /// The time added after each move.
        increment: Duration,
    },
}

/// A time control that cannot be read.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("expected [MOVES/][MINUTES:]SECONDS[+INCREMENT] with some time in it, or inf")]
pub struct TimeControlError;

/// Reads a number of seconds, from zero to a year.
pub fn parse_seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.parse().ok()?).ok().filter(|&time| time <= LONGEST)
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if matches!(text, "inf" | "infinite") {
            return Ok(Self::Unlimited);
        }
        let seconds =
            |text: &str| parse_seconds(text.strip_suffix('s').unwrap_or(text)).ok_or(TimeControlError);
        let (period, text) = text.split_once('/').unwrap_or(("0", text));
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, base) = base.split_once(':').unwrap_or(("0", base));
        let period = match period {
            "inf" | "infinite" => None,
            moves => NonZeroU32::new(moves.parse().map_err(|_| TimeControlError)?),
        };
        let (base, increment) = (seconds(minutes)? * 60 + seconds(base)?, seconds(increment)?);
        if (base + increment).as_millis() == 0 {
            return Err(TimeControlError);
        }
        Ok(Self::Stock { period, base, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        match *self {
            Self::Unlimited => formatter.write_str("-"),
            Self::PerMove(time) => write!(formatter, "{}/move", seconds(time)),
            Self::Stock { period, base, increment } => {
                if let Some(moves) = period {
                    write!(formatter, "{moves}/")?;
                }
                write!(formatter, "{}", seconds(base))?;
                if !increment.is_zero() {
                    write!(formatter, "+{}", seconds(increment))?;
                }
                Ok(())
            }
        }
    }
}

/// One side's clock during a game.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    control: TimeControl,
    stock: Duration,
    moves_made: u32,
}

impl Clock {
    /// The clock before the first move.
    pub fn new(control: TimeControl) -> Self {
        let stock = match control {
            TimeControl::Stock { base, increment, .. } if base.is_zero() => increment,
            TimeControl::Stock { base, .. } => base,
            _ => Duration::ZERO,
        };
        Self { control, stock, moves_made: 0 }
    }

    /// The time that the next move may take, if it is limited.
    pub fn allowance(&self) -> Option<Duration> {
        match self.control {
            TimeControl::Unlimited => None,
            TimeControl::PerMove(time) => Some(time),
            TimeControl::Stock { .. } => Some(self.stock),
        }
    }

    /// The time left and the increment, if this side has a stock of time.
    pub fn stock(&self) -> Option<(Duration, Duration)> {
        match self.control {
            TimeControl::Stock { increment, .. } => Some((self.stock, increment)),
            _ => None,
        }
    }

    /// The moves until the next period, if there are periods.
    pub fn moves_to_go(&self) -> Option<u32> {
        match self.control {
            TimeControl::Stock { period: Some(moves), .. } => Some(moves.get() - self.moves_made % moves),
            _ => None,
        }
    }

    /// Charges a move. One that overstepped within the margin empties the stock.
    pub fn charge(&mut self, elapsed: Duration) {
        if let TimeControl::Stock { base, increment, .. } = self.control {
            let refill = if self.moves_to_go() == Some(1) { base } else { Duration::ZERO };
            self.stock = self.stock.saturating_sub(elapsed) + increment + refill;
        }
        self.moves_made += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_as_cutechess_writes_them() {
        let cases = [
            ("5+0.05", "5+0.05"),
            ("40/60", "40/60"),
            ("0/0:5+0.05", "5+0.05"),
            ("inf/10+0.1", "10+0.1"),
            ("2:30", "150"),
            ("inf", "-"),
        ];
        for (text, tag) in cases {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), tag);
        }
        for text in ["", "0", "0+0", "-1", "5+", "nan", "1e99", "x/5", "5+1+1", "1,5"] {
            assert_eq!(text.parse::<TimeControl>(), Err(TimeControlError), "{text}");
        }
    }

    #[test]
    fn a_period_refills_the_stock_and_an_overstep_empties_it() {
        let mut clock = Clock::new("2/10+1".parse().unwrap());
        let mut after = |seconds| {
            clock.charge(Duration::from_secs(seconds));
            (clock.allowance().unwrap().as_secs(), clock.moves_to_go().unwrap())
        };
        assert_eq!([after(4), after(2), after(17)], [(7, 1), (16, 2), (1, 1)]);
    }
}
