//! A network as a file: a header, the weights in little-endian words, and a checksum.

use std::sync::{Arc, LazyLock};

use thiserror::Error;

use super::inputs::FIRST_INPUTS;
use super::{INPUTS, NEURONS, Network, Shape, UNITS, policy};

const MAGIC: &[u8; 4] = b"DFNN";
/// The version of the format that is written.
const VERSION: u32 = 2;
/// What a file of version 1 holds without saying so.
const FIRST_HEADER: Header = Header { inputs: FIRST_INPUTS, units: 32, shape: Shape::OneLayer, policy: 0 };

/// Why a file was not taken as a network.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum NetworkError {
    #[error("this is not a Dragonfish network")]
    Foreign,
    #[error("it has version {0} of the format, and this program reads versions up to {VERSION}")]
    Version(u32),
    #[error(
        "it has {0} inputs, {1} units, {2} neurons and {3} policy weights, which this program cannot run"
    )]
    Shape(usize, usize, usize, usize),
    #[error("it is damaged: its header is cut short")]
    Header,
    #[error("it is damaged: it should have {0} bytes")]
    Size(usize),
    #[error("it is damaged: the checksum is wrong")]
    Checksum,
    #[error("it has weights that could overflow")]
    Range,
}

struct Header {
    /// The file has rows for this many inputs. Any that were invented since have no weight.
    inputs: usize,
    units: usize,
    shape: Shape,
    policy: usize,
}

impl Header {
    fn read(bytes: &mut &[u8]) -> Result<Self, NetworkError> {
        *bytes = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
        let mut number = || {
            let (number, rest) = bytes.split_first_chunk().ok_or(NetworkError::Header)?;
            *bytes = rest;
            Ok(u32::from_le_bytes(*number) as usize)
        };
        let [inputs, units, neurons, policy] = match number()? as u32 {
            1 => return Ok(FIRST_HEADER),
            VERSION => [number()?, number()?, number()?, number()?],
            other => return Err(NetworkError::Version(other)),
        };
        let is_supported = (FIRST_INPUTS..=INPUTS).contains(&inputs)
            && (NEURONS..=UNITS).contains(&units)
            && [0, NEURONS].contains(&neurons)
            && [0, policy::INPUTS].contains(&policy);
        let shape = if neurons == 0 { Shape::OneLayer } else { Shape::TwoLayers };
        let header = is_supported.then_some(Self { inputs, units, shape, policy });
        header.ok_or(NetworkError::Shape(inputs, units, neurons, policy))
    }

    /// The rows that the file has.
    fn rows(&self) -> impl Iterator<Item = usize> {
        (0..self.inputs).chain(INPUTS..self.shape.rows())
    }
}

impl Network {
    /// The network that is built into the program.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let bytes = include_bytes!("../../../assets/dragonchess.nnue");
            Arc::new(Network::from_bytes(bytes).expect("the embedded network is sound"))
        });
        Arc::clone(&EMBEDDED)
    }

    /// The contents of the network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let policy = self.policy.as_ref().map_or(&[][..], |policy| &policy.0[..]);
        let neurons = if self.shape == Shape::OneLayer { 0 } else { NEURONS };
        let header = [VERSION as usize, INPUTS, UNITS, neurons, policy.len()];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.into_iter().flat_map(|number| (number as u32).to_le_bytes()));
        bytes.extend(self.words().as_flattened().iter().chain(policy).flat_map(|word| word.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads the contents of a network's file, of any version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut rest = bytes;
        let header = Header::read(&mut rest)?;
        let checked = bytes.len() - rest.len()
            + (header.rows().count() * header.units + header.policy) * size_of::<i16>();
        if bytes.len() != checked + size_of::<u32>() {
            return Err(NetworkError::Size(checked + size_of::<u32>()));
        } else if crc32fast::hash(&bytes[..checked]).to_le_bytes() != bytes[checked..] {
            return Err(NetworkError::Checksum);
        }

        let mut words = rest.as_chunks().0;
        let mut fill = |weights: &mut [i16]| {
            let own = words.split_off(..weights.len()).expect("the size was checked");
            weights.iter_mut().zip(own).for_each(|(weight, &word)| *weight = i16::from_le_bytes(word));
        };
        let mut network = Self::zero(header.shape);
        header.rows().for_each(|row| fill(&mut network.words_mut()[row][..header.units]));
        network.leaves_hunts = header.inputs == FIRST_INPUTS;
        let mut is_sound = header
            .shape
            .parts()
            .iter()
            .all(|part| is_within(network.words()[part.rows()].as_flattened(), part.limit()));
        if header.policy > 0 {
            let weights = &mut network.policy.insert(policy::Policy::zero()).0[..];
            fill(weights);
            is_sound &= is_within(weights, policy::LIMIT);
        }
        if is_sound { Ok(network) } else { Err(NetworkError::Range) }
    }
}

fn is_within(weights: &[i16], limit: i16) -> bool {
    weights.iter().map(|weight| weight.saturating_abs()).max() <= Some(limit)
}
