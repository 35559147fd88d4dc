//! What differs from system to system.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command};

/// Makes a program available at `path`, with the system's suffix, in place of whatever was there.
pub fn install(program: &str, path: &Path) {
    let path = format!("{}{EXE_SUFFIX}", path.display());
    // Windows lets a running program be renamed, but not removed.
    let _ = fs::rename(&path, format!("{path}.old"));
    // A copy that we wrote could still be open in a fork of ours, and would then refuse to run.
    #[cfg(unix)]
    std::os::unix::fs::symlink(program, path).unwrap();
    #[cfg(windows)]
    fs::copy(program, path).unwrap();
}

/// Whether a mock that was told to `hold` this file is still running.
pub fn is_held(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| file.try_lock().is_err())
}

/// How the system words an exit with this code.
pub fn exit_status(code: i32) -> String {
    format!("exit {}: {code}", if cfg!(windows) { "code" } else { "status" })
}

/// Lets [`interrupt`] reach the program alone.
pub fn interruptible(command: &mut Command) -> &mut Command {
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        command,
        windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP,
    );
    command
}

/// Presses Ctrl-C for an [`interruptible`] program.
#[cfg(unix)]
pub fn interrupt(child: &Child) {
    use rustix::process::{Pid, Signal, kill_process};
    kill_process(Pid::from_child(child), Signal::INT).unwrap();
}

/// Presses Ctrl-Break for an [`interruptible`] program, since Ctrl-C cannot be aimed.
///
/// Wine cannot send it. There the program is ended with status 0, so that only a test of the key itself fails.
#[cfg(windows)]
pub fn interrupt(child: &Child) {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, GenerateConsoleCtrlEvent};
    use windows_sys::Win32::System::Threading::TerminateProcess;
    // SAFETY: the calls take only numbers, and a handle that is open.
    unsafe {
        if GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, child.id()) == 0 {
            TerminateProcess(child.as_raw_handle(), 0);
        }
    }
}
