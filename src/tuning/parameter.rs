//! One option under search, and how a coordinate of CMA-ES becomes its value.

use serde::Serialize;
use thiserror::Error;

use crate::protocol::OptionDeclaration;
use crate::protocol::{Setting, values_of};

/// A parameter's step on the logarithmic scale, unless it is given: a factor of about 1.4.
const LOG_STEP: f64 = 0.35;
/// A parameter's step on the linear scale, unless it is given, as a share of its range.
const LINEAR_STEP: f64 = 0.125;
/// On the logarithmic scale, a range that reaches zero ends at this share of the start.
const LOG_FLOOR: f64 = 0.001;

/// Whether steps add to a value or multiply it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    Linear,
    Log,
}

/// A parameter as the user describes it. The engine supplies what is left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wish {
    pub name: String,
    pub start: Option<f64>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub step: Option<f64>,
    pub scale: Option<Scale>,
    pub decimals: usize,
}

/// Why an option cannot be tuned as asked.
#[derive(Debug, Error, PartialEq)]
pub enum ParameterFault {
    #[error("the engine does not have this option")]
    Unknown,
    #[error("this option is not a number")]
    NotNumeric,
    #[error("the engine gives no number for it, so {0}= is needed")]
    Missing(&'static str),
    #[error("min {0} must be less than max {1}")]
    Empty(f64, f64),
    #[error("{0} {1} lies outside the range from {2} to {3}")]
    Outside(&'static str, f64, f64, f64),
    #[error("scale=log needs a start above zero")]
    NotPositive,
    #[error("it is named twice")]
    Repeated,
    #[error("it would have no effect: {0}")]
    Idle(&'static str),
}

/// An option under search. Stored runs rely on the names of the fields.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Parameter {
    pub name: String,
    pub start: f64,
    pub min: f64,
    pub max: f64,
    /// What a coordinate of 1 adds to the value, or to its logarithm.
    pub step: f64,
    pub scale: Scale,
    pub decimals: usize,
}

impl Wish {
    /// Completes the wish from the engine's declaration and its `settings`.
    ///
    /// `advice` may give a scale and step that suit the option's name and start.
    pub fn resolve(
        &self,
        declaration: Option<&OptionDeclaration>,
        settings: &[Setting],
        advice: impl Fn(&str, f64) -> Option<(Scale, f64)>,
    ) -> Result<Parameter, ParameterFault> {
        let declaration = declaration.ok_or(ParameterFault::Unknown)?;
        let [default, lowest, highest] = match declaration {
            OptionDeclaration::Spin { default, min, max, .. } => {
                [default, min, max].map(|number| number.map(|number| number as f64))
            }
            OptionDeclaration::String { default, .. } => [number(default), None, None],
            _ => return Err(ParameterFault::NotNumeric),
        };
        let name = declaration.get_name().to_owned();
        let set = values_of(settings, &name).last().and_then(|value| value.parse().ok());
        let start = self.start.or(set).or(default).ok_or(ParameterFault::Missing("start"))?;
        let min = self.min.or(lowest).ok_or(ParameterFault::Missing("min"))?;
        let max = self.max.or(highest).ok_or(ParameterFault::Missing("max"))?;

        // The range ends at values that can be sent.
        let unit = libm::exp10(self.decimals as f64);
        let inwards = |end: f64, sign: f64| {
            let steps = (end * unit).round();
            (if sign * steps / unit < sign * end { steps + sign } else { steps }) / unit
        };
        let (min, max) = (inwards(min, 1.0), inwards(max, -1.0));

        let within = |what, value, min, max| {
            let fault = ParameterFault::Outside(what, value, min, max);
            (min..=max).contains(&value).then_some(()).ok_or(fault)
        };
        if min >= max {
            return Err(ParameterFault::Empty(min, max));
        }
        within("min", min, lowest.unwrap_or(min), highest.unwrap_or(max))?;
        within("max", max, lowest.unwrap_or(min), highest.unwrap_or(max))?;
        within("start", start, min, max)?;

        let advised = advice(&name, start).filter(|&(scale, _)| self.scale.is_none_or(|own| own == scale));
        let scale = self.scale.or(advised.map(|(scale, _)| scale)).unwrap_or(Scale::Linear);
        let usual_step = match scale {
            Scale::Linear => LINEAR_STEP * (max - min),
            Scale::Log if start > 0.0 => LOG_STEP,
            Scale::Log => return Err(ParameterFault::NotPositive),
        };
        let step = self.step.or(advised.map(|(_, step)| step)).unwrap_or(usual_step);
        Ok(Parameter { name, start, min, max, step, scale, decimals: self.decimals })
    }
}

fn number(text: &Option<String>) -> Option<f64> {
    text.as_ref()?.parse().ok()
}

impl Parameter {
    /// The value at a coordinate. Zero is the start.
    pub fn value(&self, coordinate: f64) -> f64 {
        let offset = coordinate * self.step;
        match self.scale {
            Scale::Linear => reflect(self.start + offset, self.min, self.max),
            Scale::Log => {
                let min = if self.min > 0.0 { self.min } else { LOG_FLOOR * self.start };
                let [start, min, max] = [self.start, min, self.max].map(libm::log);
                libm::exp(reflect(start + offset, min, max))
            }
        }
    }

    /// The nearest value that may be sent.
    pub fn admit(&self, value: f64) -> f64 {
        let unit = libm::exp10(self.decimals as f64);
        // Adding zero drops the sign of -0.
        ((value * unit).round() / unit).clamp(self.min, self.max) + 0.0
    }
}

/// Mirrors a value into a range at its ends. Unlike resampling this always ends, and unlike clamping
/// it leaves no plateau on which the search could stray.
fn reflect(value: f64, min: f64, max: f64) -> f64 {
    let width = max - min;
    max - ((value - min).rem_euclid(2.0 * width) - width).abs()
}
