//! AdamW over factored weights. A row of the network is the row that it started from, plus one of
//! its own, plus one for each group that it belongs to; decay pulls it back towards the start.

use std::collections::HashMap;

use rayon::prelude::*;

use super::model::Row;
use crate::cpu::accelerated;
use crate::dragonchess::network::{INPUTS, Part, STAGES, Shape, UNITS, Weights, likenesses};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.999;
/// Gradients well below this are not scaled up, so that a rare input cannot learn its games by heart.
const FLOOR: f32 = 0.02;
const GROUP_DECAY: f32 = 0.02;
/// The rows that one thread takes at a time.
const CHUNK: usize = 512;

/// One of the rows that are learnt.
#[derive(Clone)]
struct Factor {
    weights: Row,
    mean: Row,
    variance: Row,
}

/// How far one step goes.
#[derive(Clone, Copy)]
struct Pace {
    rate: f32,
    decay: f32,
    /// Undoes the bias of a young variance towards zero.
    correction: f32,
}

impl Factor {
    const ZERO: Self = Self { weights: Row::ZERO, mean: Row::ZERO, variance: Row::ZERO };

    #[inline(always)]
    fn follow(&mut self, gradient: Row, Pace { rate, decay, correction }: Pace) {
        let Self { weights, mean, variance } = self;
        for unit in 0..UNITS {
            // The trace keeps the moments of an unused row from fading into slow, subnormal numbers.
            let slope = gradient[unit] + 1e-12;
            mean[unit] += (1.0 - MOMENTUM) * (slope - mean[unit]);
            variance[unit] += (1.0 - VARIANCE_MOMENTUM) * (slope * slope - variance[unit]);
            let step = mean[unit] / ((variance[unit] * correction).sqrt() + FLOOR);
            weights[unit] -= rate * (step + decay * weights[unit]);
        }
    }
}

/// A row of the network, and all that it is made of.
struct Member {
    part: Part,
    start: Row,
    own: Factor,
    groups: Vec<usize>,
}

struct Group {
    factor: Factor,
    members: Vec<usize>,
}

pub struct Optimiser {
    shape: Shape,
    members: Vec<Member>,
    groups: Vec<Group>,
    /// How fast a row's own weights fade, so that they keep only what its groups cannot explain.
    own_decay: f32,
    steps: i32,
    /// The rows of the network.
    pub weights: Vec<Row>,
    /// The gradient of each row, as each thread has summed it.
    pub gradients: Vec<Vec<Row>>,
}

impl Optimiser {
    pub fn new(start: &Weights, own_decay: f32, threads: usize) -> Self {
        let shape = start.shape;
        let mut likenesses = likenesses().into_iter();
        let (mut members, mut groups, mut places) = (Vec::new(), Vec::new(), HashMap::new());
        for &part in shape.parts() {
            for row in part.rows() {
                // The stages share their weights. No input has the number of such a group.
                let period = part.rows().len() / STAGES;
                let own = match part {
                    Part::Placements | Part::Facts => likenesses.next().expect("each input has a list"),
                    Part::PieceValues | Part::Layer => Vec::new(),
                    _ => vec![(part.rows().start + (row - part.rows().start) % period, INPUTS as u16)],
                };
                let own = own.into_iter().map(|likeness| {
                    let place = *places.entry(likeness).or_insert(groups.len());
                    if place == groups.len() {
                        groups.push(Group { factor: Factor::ZERO, members: Vec::new() });
                    }
                    groups[place].members.push(row);
                    place
                });
                let start = Row(start.rows[row]);
                members.push(Member { part, start, own: Factor::ZERO, groups: own.collect() });
            }
        }
        let weights = members.iter().map(|member| member.start).collect();
        let gradients = vec![vec![Row::ZERO; shape.rows()]; threads];
        Self { shape, members, groups, own_decay, steps: 0, weights, gradients }
    }

    /// Follows the gradients, and clears them.
    pub fn step(&mut self, rate: f32) {
        self.steps += 1;
        let correction = (1.0 - VARIANCE_MOMENTUM.powi(self.steps)).recip();
        let pace = Pace { rate, decay: GROUP_DECAY, correction };
        let (gradient, others) = self.gradients.split_first_mut().expect("there is a thread");
        for other in others {
            gradient.par_chunks_mut(CHUNK).zip(other.par_chunks_mut(CHUNK)).for_each(|(sums, terms)| {
                sums.iter_mut()
                    .zip(terms)
                    .for_each(|(sum, term)| sum.add(&std::mem::replace(term, Row::ZERO)));
            });
        }

        self.groups.par_chunks_mut(CHUNK).for_each(|groups| {
            accelerated(
                #[inline(always)]
                || {
                    for Group { factor, members } in groups {
                        let mut sum = Row::ZERO;
                        for &member in &*members {
                            sum.add(&gradient[member]);
                        }
                        factor.follow(sum, pace);
                    }
                },
            );
        });

        let (groups, own_decay) = (&self.groups, self.own_decay);
        let rows = self.weights.par_chunks_mut(CHUNK).zip(gradient.par_chunks_mut(CHUNK));
        self.members.par_chunks_mut(CHUNK).zip(rows).for_each(|(members, (weights, gradient))| {
            accelerated(
                #[inline(always)]
                || {
                    for (member, (row, gradient)) in members.iter_mut().zip(weights.iter_mut().zip(gradient))
                    {
                        let pace = match member.part {
                            Part::PieceValues => Pace { rate: 10.0 * rate, decay: 0.0, ..pace },
                            Part::Layer => pace,
                            _ => Pace { decay: own_decay, ..pace },
                        };
                        member.own.follow(std::mem::replace(gradient, Row::ZERO), pace);
                        *row = member.compose(groups);
                    }
                },
            );
        });
    }

    /// The weights as they stand, without a policy.
    pub fn result(&self) -> Weights {
        Weights {
            shape: self.shape,
            rows: self.weights.iter().map(|row| row.0).collect(),
            policy: Vec::new(),
        }
    }
}

impl Member {
    #[inline(always)]
    fn compose(&self, groups: &[Group]) -> Row {
        let (mut sum, limit) = (self.start, self.part.max_weight());
        sum.add(&self.own.weights);
        for &group in &self.groups {
            sum.add(&groups[group].factor.weights);
        }
        for weight in sum.iter_mut() {
            *weight = weight.clamp(-limit, limit);
        }
        sum
    }
}
