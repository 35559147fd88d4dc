//! A network as a file: a header, the rows in little-endian words, and a checksum.

use std::sync::{Arc, LazyLock};

use thiserror::Error;

use super::inputs::PLACEMENTS;
use super::{HIDDEN, INPUTS, Network, OUTPUT_LIMIT, ROW_LIMIT, Row, STAGES};

const MAGIC: &[u8; 4] = b"DFNN";
/// It fixes the inputs and the size of every layer.
const VERSION: u32 = 1;
const ROW_BYTES: usize = HIDDEN * size_of::<i16>();
const FILE_BYTES: usize = MAGIC.len() + (INPUTS + 2 * STAGES + 1) * ROW_BYTES + 2 * size_of::<u32>();

/// Why a file was not taken as a network.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum NetworkError {
    #[error("this is not a Dragonfish network")]
    Foreign,
    #[error("it has version {0} of the format, and this program reads version {VERSION}")]
    Version(u32),
    #[error("it is damaged: it should have {FILE_BYTES} bytes")]
    Size,
    #[error("it is damaged: the checksum is wrong")]
    Checksum,
    #[error("it has weights that could overflow")]
    Range,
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
        let rows = self.rows.iter().chain(&self.outputs).chain([&self.piece_values]);
        let mut bytes = [*MAGIC, VERSION.to_le_bytes()].concat();
        bytes.extend(rows.flat_map(|row| row.0).flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads the contents of a network's file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
        let (version, rest) = rest.split_first_chunk().ok_or(NetworkError::Size)?;
        if *version != VERSION.to_le_bytes() {
            return Err(NetworkError::Version(u32::from_le_bytes(*version)));
        }
        let (words, checksum) =
            rest.split_last_chunk().filter(|_| bytes.len() == FILE_BYTES).ok_or(NetworkError::Size)?;
        if crc32fast::hash(&bytes[..FILE_BYTES - checksum.len()]).to_le_bytes() != *checksum {
            return Err(NetworkError::Checksum);
        }

        let row = |bytes: &[u8; ROW_BYTES]| {
            Row(std::array::from_fn(|unit| i16::from_le_bytes([bytes[2 * unit], bytes[2 * unit + 1]])))
        };
        let mut rows: Vec<Row> = words.as_chunks().0.iter().map(row).collect();
        let mut outputs = rows.split_off(INPUTS);
        let piece_values = outputs.remove(2 * STAGES);
        let are_within = |rows: &[Row], limit: i16| {
            rows.iter().flat_map(|row| row.0).all(|weight| (-limit..=limit).contains(&weight))
        };
        if !are_within(&rows[..PLACEMENTS], ROW_LIMIT) || !are_within(&outputs, OUTPUT_LIMIT) {
            return Err(NetworkError::Range);
        }
        Ok(Self { rows, outputs, piece_values })
    }
}
