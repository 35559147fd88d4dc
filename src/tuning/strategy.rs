//! CMA-ES that hands out a whole generation at once, so that its games can be played side by side.

use cmaes::{CMAES, CMAESOptions, DVector, Mode, TerminationReason};
use crossbeam_channel::{Sender, unbounded};
use serde::Serialize;
use thiserror::Error;

/// The step size stays within this multiple of its first value. Among wild candidates the least
/// harmed win, which drives the mean to where parameters stop mattering; CMA-ES takes that steady
/// drift for progress, and would widen its steps without end.
const MAX_GROWTH: f64 = 1.3;

/// The settings of CMA-ES.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Settings {
    /// The candidates in a generation: two or more.
    pub population: usize,
    /// The step size at the start.
    pub sigma: f64,
    /// The share of the way to the best candidates that the mean moves: above 0, and at most 1.
    pub rate: f64,
}

/// The distribution can no longer be sampled.
#[derive(Debug, Error)]
#[error("the distribution has collapsed; start a new run from the agent that this one wrote")]
pub struct Collapsed;

type Objective = Box<dyn FnMut(&DVector<f64>) -> f64>;

/// A search that starts at the origin and maximises. The same seed and fitness give the same points.
pub struct Strategy {
    options: CMAESOptions,
    search: CMAES<Objective>,
    answers: Sender<f64>,
    told: Vec<f64>,
    /// The library's step size cannot be set, so its points are seen as `shift + zoom * point`.
    /// CMA-ES is invariant under that, which makes a smaller zoom the same as a smaller step.
    shift: DVector<f64>,
    zoom: f64,
}

impl Strategy {
    pub fn new(dimensions: usize, settings: Settings, seed: u64) -> Self {
        let options = CMAESOptions::new(vec![0.0; dimensions], settings.sigma)
            .mode(Mode::Maximize)
            .population_size(settings.population)
            .cm(settings.rate)
            .seed(seed);
        let (answers, fitness) = unbounded();
        let objective: Objective = Box::new(move |_| fitness.try_recv().expect("each point has a fitness"));
        let search = options.clone().build(objective).expect("the settings are in range");
        Self { options, search, answers, told: Vec::new(), shift: DVector::zeros(dimensions), zoom: 1.0 }
    }

    /// The points of the next generation.
    ///
    /// The library shows a point only to ask for its fitness, and cannot be cloned. So a twin
    /// retraces the search and looks one generation ahead, which costs far less than the games.
    pub fn ask(&self) -> Vec<Vec<f64>> {
        let (mut told, mut points) = (self.told.iter(), Vec::new());
        let objective = |point: &DVector<f64>| {
            told.next().copied().unwrap_or_else(|| {
                points.push(self.view(point));
                0.0
            })
        };
        let mut twin = self.options.clone().build(objective).expect("the settings are in range");
        for _ in 0..=self.search.generation() {
            let _ = twin.next();
        }
        drop(twin);
        points
    }

    /// Moves on, given the fitness of each point that [`Strategy::ask`] gives.
    pub fn tell(&mut self, fitness: &[f64]) -> Result<(), Collapsed> {
        self.told.extend(fitness);
        fitness.iter().for_each(|&value| self.answers.send(value).expect("the search holds the other end"));
        // The library's other reasons to stop, such as equal fitness, are everyday events under noise.
        let reasons = self.search.next().map(|stop| stop.reasons).unwrap_or_default();
        if !self.step_size().is_normal() || reasons.contains(&TerminationReason::PosDefCov) {
            return Err(Collapsed);
        }
        let narrowing = (MAX_GROWTH * self.options.initial_step_size / self.step_size()).min(1.0);
        self.shift += self.search.mean() * (self.zoom * (1.0 - narrowing));
        self.zoom *= narrowing;
        Ok(())
    }

    /// The centre of the distribution: under noise, a far better guess than the luckiest candidate.
    pub fn mean(&self) -> Vec<f64> {
        self.view(self.search.mean())
    }

    /// The root mean square of the coordinates' standard deviations.
    pub fn step_size(&self) -> f64 {
        self.zoom * self.search.sigma() * self.search.covariance_matrix().diagonal().mean().sqrt()
    }

    fn view(&self, point: &DVector<f64>) -> Vec<f64> {
        (&self.shift + point * self.zoom).as_slice().to_vec()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_slope_is_climbed_in_bounded_steps() {
        let mut strategy = Strategy::new(4, Settings { population: 64, sigma: 2.0, rate: 1.0 }, 1);
        for _ in 0..20 {
            let before = strategy.mean()[0];
            let heights: Vec<f64> = strategy.ask().iter().map(|point| point[0]).collect();
            assert!(heights.iter().all(|height| (height - before).abs() < 30.0), "{heights:?}");
            strategy.tell(&heights).unwrap();
            assert!((0.0..15.0).contains(&(strategy.mean()[0] - before)));
            assert!((strategy.step_size() - 2.0 * MAX_GROWTH).abs() < 1e-9);
        }
    }
}
