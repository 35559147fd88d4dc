//! How a program is found and started.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs::File;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

/// How to start a program. No shell is involved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    /// A path from `directory` or from the current directory, or else a name to find on `PATH`.
    /// On Windows its `.exe` may be left out.
    pub program: PathBuf,
    /// Its arguments.
    pub arguments: Vec<String>,
    /// Where it runs, if not in the current directory.
    pub directory: Option<PathBuf>,
    /// The file to which its standard error is appended. Without one, only the last lines are kept.
    pub stderr: Option<PathBuf>,
}

impl Launch {
    /// Runs `program` without arguments.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), ..Self::default() }
    }

    /// The program's file, if there is one.
    pub fn file(&self) -> Option<PathBuf> {
        self.local_file().or_else(|| self.find(env::split_paths(&env::var_os("PATH")?)))
    }

    /// The program's file, unless it is to be found on `PATH`.
    fn local_file(&self) -> Option<PathBuf> {
        self.find(self.directory.iter().cloned().chain([PathBuf::new()]))
    }

    fn find(&self, directories: impl Iterator<Item = PathBuf>) -> Option<PathBuf> {
        let mut completed = self.program.clone().into_os_string();
        completed.push(EXE_SUFFIX);
        directories
            .flat_map(|directory| [directory.join(&completed), directory.join(&self.program)])
            .find(|path| path.is_file())
    }

    pub(super) fn command(&self) -> io::Result<Command> {
        let naming = |path: &Path, error: io::Error| {
            io::Error::new(error.kind(), format!("{}: {error}", path.display()))
        };
        let stderr = match &self.stderr {
            Some(path) => {
                File::options().create(true).append(true).open(path).map_err(|e| naming(path, e))?.into()
            }
            None => Stdio::piped(),
        };
        let mut command = Command::new(self.local_file().map_or(Ok(self.program.clone()), path::absolute)?);
        command.args(&self.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);
        if let Some(directory) = &self.directory {
            directory.metadata().map_err(|error| naming(directory, error))?;
            command.current_dir(directory);
        }
        Ok(command)
    }
}
