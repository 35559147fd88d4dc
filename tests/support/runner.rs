//! Runs `dragonfish-match` in a directory of its own.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::rc::Rc;

use dragonfish::record::GameRecord;
use dragonfish::record::journal::JournalReader;
use tempfile::TempDir;

use super::{MOCK, RUNNER, install, interruptible};

/// Makes two mocks play the shortest mate, so that White wins.
pub const MATE: &str = "moves=3g13d4 3g83a2 3d43g7";
pub const DRAWN: &str = "1/2-1/2 {Draw by 3-fold repetition}";

/// A command line that can be run any number of times in one directory.
pub struct Match {
    directory: Rc<TempDir>,
    program: PathBuf,
    arguments: Vec<String>,
}

impl Match {
    pub fn new(flags: &str) -> Self {
        let directory = TempDir::with_prefix("with space ").unwrap().into();
        Self { directory, program: RUNNER.into(), arguments: Vec::new() }.flags(flags)
    }

    /// Another command line in the same directory.
    pub fn beside(&self, flags: &str) -> Self {
        Self { directory: Rc::clone(&self.directory), program: self.program.clone(), arguments: Vec::new() }
            .flags(flags)
    }

    /// Mocks named A, B and so on, from the start position and under a node limit.
    pub fn mocks(scripts: &[&str]) -> Self {
        let add = |run: Self, (script, name): (&&str, char)| run.mock(script, &format!("name={name}"));
        scripts.iter().zip('A'..).fold(Self::new("-openings plies=0 -each nodes=1"), add)
    }

    pub fn mock(self, script: &str, keys: &str) -> Self {
        self.word("-engine").word(format!("cmd={MOCK}")).word(format!("arg={script}")).flags(keys)
    }

    /// Starts the runner by a link of this name.
    pub fn named(self, name: &str) -> Self {
        install(RUNNER, &self.path(name));
        Self { program: self.path(name), ..self }
    }

    pub fn flags(self, flags: &str) -> Self {
        flags.split_whitespace().fold(self, Self::word)
    }

    pub fn word(mut self, word: impl Into<String>) -> Self {
        self.arguments.push(word.into());
        self
    }

    pub fn file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The games of a journal, by number.
    pub fn games(&self, name: &str) -> Vec<GameRecord> {
        let mut games: Vec<_> = JournalReader::open(&self.path(name)).unwrap().map(Result::unwrap).collect();
        games.sort_by_key(|game| game.number);
        games
    }

    /// Starts the runner with further flags.
    pub fn spawn(&self, flags: &str) -> Child {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).args(flags.split_whitespace()).current_dir(self.directory.path());
        interruptible(&mut command).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Runs with further flags, and expects success.
    pub fn succeed(&self, flags: &str) -> Output {
        let output = Output::of(self.spawn(flags));
        assert_eq!(output.status, Some(0), "{output:#?}");
        output
    }

    /// Plays a match to its end with further flags.
    pub fn play(&self, flags: &str) -> Output {
        let output = self.succeed(flags);
        assert_eq!(output.stdout.lines().last(), Some("Finished match"));
        output
    }

    /// Expects an error before the first game, and that it says `cause`.
    pub fn refuse(&self, flags: &str, cause: &str) {
        let output = Output::of(self.spawn(flags));
        assert!(matches!(output.status, Some(1 | 2)), "{flags}: {output:#?}");
        assert!(output.stderr.contains(cause), "'{cause}' is not in {}", output.stderr);
        assert_eq!(output.stdout, "");
    }
}

#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    /// The rest of each line that starts with `prefix`.
    pub fn after(&self, prefix: &str) -> Vec<&str> {
        self.stdout.lines().filter_map(|line| line.strip_prefix(prefix)).collect()
    }

    /// How each game ended, in the order of finishing.
    pub fn verdicts(&self) -> Vec<&str> {
        self.after("Finished game ").iter().map(|line| line.split_once("): ").unwrap().1).collect()
    }

    /// The lines that `-debug` shows were sent to a player and that start with `prefix`.
    pub fn sent(&self, player: &str, prefix: &str) -> Vec<&str> {
        let label = format!(" >{player}(");
        let lines =
            self.stdout.lines().filter_map(|line| Some(line.split_once(&label)?.1.split_once("): ")?.1));
        lines.filter(|line| line.starts_with(prefix)).collect()
    }
}
