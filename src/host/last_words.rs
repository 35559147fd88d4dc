//! The end of a child's standard error, which usually says why it failed.

use std::fmt;
use std::io::{self, Read};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, bounded};

/// How much is kept, and how many lines of that are shown.
const KEPT_BYTES: usize = 2048;
const SHOWN_LINES: usize = 8;
/// The longest wait for the stream's end. A process that has left the child's tree may hold it open.
const PATIENCE: Duration = Duration::from_secs(1);

/// The last lines of a standard error. `Display` writes them as the end of a message, if there are any.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LastWords(Vec<String>);

impl LastWords {
    /// Whether nothing was written.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for LastWords {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_empty() {
            formatter.write_str("; its standard error ends:")?;
        }
        self.0.iter().try_for_each(|line| write!(formatter, "\n    {line}"))
    }
}

/// Reads a stream on a thread of its own, so that its writer never has to wait.
pub(super) struct Listener {
    kept: Arc<Mutex<Vec<u8>>>,
    ended: Receiver<()>,
}

impl Listener {
    pub fn new(mut stream: impl Read + Send + 'static) -> io::Result<Self> {
        let (reading, ended) = bounded(0);
        let kept = Arc::<Mutex<Vec<u8>>>::default();
        let shared = Arc::clone(&kept);
        thread::Builder::new().stack_size(1 << 16).spawn(move || {
            let mut chunk = [0; 4096];
            while let (Ok(count @ 1..), Ok(mut kept)) = (stream.read(&mut chunk), shared.lock()) {
                kept.extend(&chunk[..count]);
                let excess = kept.len().saturating_sub(KEPT_BYTES);
                kept.drain(..excess);
            }
            drop(reading);
        })?;
        Ok(Self { kept, ended })
    }

    /// What was written last, once the writer has been ended.
    pub fn last_words(&self) -> LastWords {
        let _ = self.ended.recv_timeout(PATIENCE);
        let kept = self.kept.lock().map(|kept| kept.clone()).unwrap_or_default();
        let text = String::from_utf8_lossy(&kept);
        let lines = text.lines().map(|line| line.replace(char::is_control, " ").trim_end().to_owned());
        let mut lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
        LastWords(lines.split_off(lines.len().saturating_sub(SHOWN_LINES)))
    }
}
