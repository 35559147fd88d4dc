//! `mock-engine relay ENGINE STATEMENT...`: a real engine whose lines are changed on the way.
//!
//! | Statement | Meaning |
//! |---|---|
//! | `>OLD=>NEW` | replaces text in the lines to the engine |
//! | `<OLD=>NEW` | replaces text in the lines from it |
//! | `log=FILE` | appends every line that it is sent |
//! | `status=N` | the exit status |
//!
//! In `OLD`, `?` is any character, and a last `*` is the rest of the line.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{self, Command, Stdio};
use std::thread;

use crate::{append, say};

pub fn run(arguments: &[String]) -> ! {
    let (program, statements) = arguments.split_first().expect("an engine");
    let after = |prefix| -> Vec<String> {
        statements.iter().filter_map(|statement| statement.strip_prefix(prefix)).map(str::to_owned).collect()
    };
    let (to_engine, from_engine, logs) = (after(">"), after("<"), after("log="));
    let mut engine = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (engine.stdin.take().unwrap(), engine.stdout.take().unwrap());
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|line| {
            logs.iter().for_each(|log| append(log, &line));
            input.write_all(edit(line, &to_engine).as_bytes())
        })
    });
    BufReader::new(output).lines().map_while(Result::ok).for_each(|line| say(edit(line, &from_engine)));
    engine.wait().unwrap();
    process::exit(after("status=").first().map_or(0, |status| status.parse().unwrap()))
}

/// The line after each replacement has been made once, with its line feed.
fn edit(mut line: String, replacements: &[String]) -> String {
    for (old, new) in replacements.iter().map(|replacement| replacement.split_once("=>").unwrap()) {
        let fixed = old.trim_end_matches('*').as_bytes();
        let fits = |text: &[u8]| text.iter().zip(fixed).all(|(byte, wanted)| [b'?', *byte].contains(wanted));
        if let Some(start) = line.as_bytes().windows(fixed.len()).position(fits) {
            let end = if old.ends_with('*') { line.len() } else { start + fixed.len() };
            line.replace_range(start..end, new);
        }
    }
    line + "\n"
}
