//! The one way to read a text file that a user brings.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::record::text::decode;

/// The size of the largest file, in bytes.
pub const MAX_BYTES: u64 = 1 << 30;

/// The text of a file or a pipe, in any encoding that [`decode`] knows. An error does not name the path.
pub fn read(path: &Path) -> io::Result<String> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > MAX_BYTES
        || file.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES
    {
        let message = format!("the file is larger than {} GiB; split it", MAX_BYTES >> 30);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(decode(&bytes).into_owned())
}
