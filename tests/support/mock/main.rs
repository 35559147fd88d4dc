//! A scripted UCI engine for the tests, which can also stand before a real one and tamper with its lines.
//!
//! The script is the first argument, or else the variable `MOCK_SCRIPT`. Without one, the engine shuffles
//! a Unicorn from the start position, which draws by repetition on ply 8. Semicolons or line feeds
//! divide the script's statements:
//!
//! | Statement | Meaning |
//! |---|---|
//! | `moves=MOVE...` | the move for each ply; the list repeats |
//! | `score=SCORE` | what it reports, such as `cp 0` |
//! | `log=FILE` | appends every line that it is sent |
//! | `WORDS [if CONDITION]... => ACTION \| ACTION...` | a rule for the lines that begin with these words |
//!
//! The first rule that applies replaces the usual answer. The line `start` is imagined at the start, and
//! `end` at the end of the input. [`Mock::holds`] lists the conditions and [`Mock::act`] the actions, in
//! whose text `$move`, `$next`, `$line` and `$pid` are replaced. Files are in the directory that the
//! variable `MOCK` names, or else in the current one.
//!
//! For `mock-engine relay …`, see [`relay`].

mod relay;

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, mem, thread};

const INTRODUCTION: &str = "\
id name Mock
option name Hash type spin default 1 min 1 max 64
option name Seed type spin default 0 min 0 max 1000000
option name Ponder type check default false
uciok";

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let Some((_, rest)) = arguments.split_first().filter(|(first, _)| *first == "relay") {
        relay::run(rest);
    }
    let script = arguments.first().cloned().or(env::var("MOCK_SCRIPT").ok()).unwrap_or_default();
    let mut mock = Mock::new(&script);
    mock.obey("start");
    while let Some(line) = mock.read() {
        mock.obey(&line);
    }
    mock.obey("end");
}

struct Mock<'a> {
    settings: HashMap<&'a str, &'a str>,
    rules: Vec<(&'a str, &'a str)>,
    /// How many lines have begun with each word.
    counts: HashMap<String, usize>,
    position: String,
}

impl<'a> Mock<'a> {
    fn new(script: &'a str) -> Self {
        let mut settings = HashMap::from([("moves", "2b12c3 2b82c6 2c32b1 2c62b8"), ("score", "cp 0")]);
        let mut rules = Vec::new();
        for statement in script.split([';', '\n']).map(str::trim).filter(|statement| !statement.is_empty()) {
            match statement.split_once("=>") {
                Some(rule) => rules.push(rule),
                None => settings.extend([statement.split_once('=').expect("a setting or a rule")]),
            }
        }
        Self { settings, rules, counts: HashMap::new(), position: String::new() }
    }

    fn read(&self) -> Option<String> {
        let line = io::stdin().lines().next()?.ok()?;
        self.settings.get("log").into_iter().for_each(|log| append(log, &line));
        Some(line)
    }

    fn obey(&mut self, line: &str) {
        let (command, _) = first_word(line);
        *self.counts.entry(command.to_owned()).or_default() += 1;
        if command == "position" {
            self.position = line.to_owned();
        }
        let applies = |trigger: &str| {
            let mut parts = trigger.split(" if ").map(str::trim);
            parts.next().is_some_and(|words| format!("{line} ").starts_with(&format!("{words} ")))
                && parts.all(|condition| self.holds(condition, command))
        };
        let actions = self.rules.iter().find(|(trigger, _)| applies(trigger)).map_or("usual", |rule| rule.1);
        actions.split('|').for_each(|action| self.act(action.trim(), line));
    }

    fn holds(&self, condition: &str, command: &str) -> bool {
        match first_word(condition) {
            ("ply", ply) => self.ply().to_string() == ply,
            ("after", text) => self.position.contains(text),
            // This process has now had so many lines with this command.
            ("count", count) => self.counts[command].to_string() == count,
            // No process has asked this in the directory before.
            ("once", name) => fs::create_dir(path(&format!("once{name}"))).is_ok(),
            ("exists", file) => path(file).exists(),
            ("removes", file) => fs::remove_file(path(file)).is_ok(),
            _ => panic!("unknown condition '{condition}'"),
        }
    }

    fn act(&self, action: &str, line: &str) {
        let action = action
            .replace("$move", self.planned(0))
            .replace("$next", self.planned(1))
            .replace("$line", line)
            .replace("$pid", &process::id().to_string());
        let (verb, text) = first_word(&action);
        let (first, rest) = first_word(text);
        match verb {
            "" => {}
            "usual" => self.answer(line),
            "search" => self.answer("go"),
            "say" => say(format!("{text}\n")),
            "complain" => eprintln!("{text}"),
            "repeat" => say(format!("{rest}\n").repeat(first.parse().unwrap())),
            // Bytes that are no text, to both streams and without a line feed.
            "noise" => {
                let noise = vec![0xff; text.parse().unwrap()];
                io::stderr().write_all(&noise).unwrap();
                say(noise);
            }
            "forever" => loop {
                self.act(text, line);
            },
            "sleep" => thread::sleep(Duration::from_secs_f64(text.parse().unwrap())),
            "read" => drop(self.read()),
            "exit" => process::exit(text.parse().unwrap()),
            "append" => append(first, rest),
            "remove" => fs::remove_file(path(text)).unwrap(),
            // Waits until a file has so many lines.
            "await" => {
                let lines = || fs::read_to_string(path(first)).map_or(0, |text| text.lines().count());
                while lines() < rest.parse().unwrap() {
                    thread::sleep(Duration::from_millis(5));
                }
            }
            // Shares a lock on a file for the rest of its life, by which a test can tell that it lives.
            "hold" => {
                let file = File::options().read(true).append(true).create(true).open(path(text)).unwrap();
                file.lock_shared().unwrap();
                mem::forget(file);
            }
            // Starts a mock that carries out these actions, divided by commas.
            "spawn" => {
                let mut child = Command::new(env::current_exe().unwrap());
                child.arg(format!("start => {}", text.replace(',', "|"))).stdin(Stdio::null());
                mem::forget(child.spawn());
            }
            _ => panic!("unknown action '{action}'"),
        }
    }

    fn answer(&self, line: &str) {
        let (best, score) = (self.planned(0), self.settings["score"]);
        match first_word(line).0 {
            "uci" => say(format!("{INTRODUCTION}\n")),
            "isready" => say("readyok\n"),
            "go" => say(format!("info depth 3 score {score} pv {best}\nbestmove {best}\n")),
            "quit" => process::exit(0),
            _ => {}
        }
    }

    fn ply(&self) -> usize {
        self.position.split_once(" moves ").map_or(0, |(_, moves)| moves.split(' ').count())
    }

    fn planned(&self, ahead: usize) -> &str {
        self.settings["moves"].split(' ').cycle().nth(self.ply() + ahead).unwrap()
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

fn path(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("MOCK").unwrap_or_default()).join(name)
}

fn append(name: &str, line: &str) {
    let mut file = File::options().append(true).create(true).open(path(name)).unwrap();
    file.write_all(format!("{line}\n").as_bytes()).unwrap();
}

fn say(bytes: impl AsRef<[u8]>) {
    if io::stdout().write_all(bytes.as_ref()).is_err() {
        process::exit(0);
    }
}
