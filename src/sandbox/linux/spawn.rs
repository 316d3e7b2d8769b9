//! Starting a child that confines itself, and then becomes the command.
//!
//! Until then it shares our memory while this thread waits, as with `posix_spawn`. A fork would
//! copy the page tables of a whole notebook for each case. So the child only makes system calls:
//! it must not allocate, take a lock or panic.

use std::ffi::{CString, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::ptr::{null, null_mut};

use seccompiler::BpfProgram;

use super::calls::OWN_ID;
use super::files;
use crate::sandbox::{Command, Confinement, StartError};

const CHILD_STACK: usize = 64 << 10;

/// All that the child needs, made beforehand.
struct Plan<'a> {
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    streams: [RawFd; 3],
    folder: CString,
    confinement: &'a Confinement,
    ruleset: RawFd,
    filter: BpfProgram,
    /// The child sets it, if it does not become the command.
    failure: Option<StartError>,
}

pub fn spawn(
    command: &Command,
    confinement: &Confinement,
    ruleset: &OwnedFd,
    filter: BpfProgram,
) -> Result<i32, StartError> {
    let pointers =
        |texts: &[CString]| texts.iter().map(|text| text.as_ptr()).chain([null()]).collect();
    let mut plan = Plan {
        arguments: pointers(&command.arguments),
        environment: pointers(&command.environment),
        streams: command.streams,
        folder: CString::new(confinement.folder.as_os_str().as_bytes()).map_err(io::Error::from)?,
        confinement,
        ruleset: ruleset.as_raw_fd(),
        filter,
        failure: None,
    };
    let mut stack = vec![0u128; CHILD_STACK / size_of::<u128>()];
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: `clone` returns only when the child is done with `plan` and `stack`. Signals are
    // blocked until then, so that no handler of ours runs in it.
    let (id, error) = unsafe {
        let (mut all, mut usual) = (std::mem::zeroed(), std::mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut usual);
        let id =
            libc::clone(child, stack.as_mut_ptr_range().end.cast(), flags, (&raw mut plan).cast());
        let error = io::Error::last_os_error();
        libc::pthread_sigmask(libc::SIG_SETMASK, &usual, null_mut());
        if id > 0 && plan.failure.is_some() {
            libc::waitpid(id, null_mut(), 0);
        }
        (id, error)
    };
    match plan.failure {
        Some(failure) => Err(failure),
        None if id < 0 => Err(error.into()),
        None => Ok(id),
    }
}

extern "C" fn child(plan: *mut c_void) -> c_int {
    // SAFETY: it is the plan of `spawn`, whose thread is waiting.
    let plan = unsafe { &mut *plan.cast::<Plan>() };
    plan.failure = Some(match confine_self(plan) {
        Err(()) => StartError::NotConfined(io::Error::last_os_error()),
        Ok(()) => {
            // SAFETY: both lists hold C strings, and end with a null pointer.
            unsafe {
                libc::execve(plan.arguments[0], plan.arguments.as_ptr(), plan.environment.as_ptr())
            };
            StartError::NotRun(io::Error::last_os_error())
        }
    });
    127
}

/// If it fails, `errno` says why.
fn confine_self(plan: &mut Plan) -> Result<(), ()> {
    const CLOSE_ON_EXEC: u32 = 1 << 2;
    // SAFETY: these are system calls on plain numbers and on one C string.
    let own_id = unsafe {
        done(libc::syscall(libc::SYS_close_range, 3, u32::MAX, CLOSE_ON_EXEC))?;
        done(libc::chdir(plan.folder.as_ptr()))?;
        done(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))?;
        // What its children disown comes back to it, so that a host can tell that there are some.
        done(libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))?;
        done(libc::setsid())?
    };
    set_limits(plan.confinement)?;
    drop_capabilities()?;
    files::restrict_self(plan.ruleset)?;
    take_streams(plan.streams)?;
    plan.filter.iter_mut().filter(|step| step.k == OWN_ID).for_each(|step| step.k = own_id as u32);
    seccompiler::apply_filter(&plan.filter).map_err(|_| ())?;
    reset_signals();
    Ok(())
}

fn set_limits(confinement: &Confinement) -> Result<(), ()> {
    let limits = [
        (libc::RLIMIT_FSIZE, Some(confinement.file_size)),
        (libc::RLIMIT_CORE, Some(0)),
        (libc::RLIMIT_STACK, confinement.stack),
    ];
    for (resource, wanted) in limits {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: each call is given one whole `rlimit`.
        unsafe {
            done(libc::getrlimit(resource, &mut limit))?;
            if let Some(wanted) = wanted {
                let most = limit.rlim_max.min(wanted as _);
                done(libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }))?;
            }
        }
    }
    Ok(())
}

/// Root could otherwise look into any process. With no new privileges, none comes back.
fn drop_capabilities() -> Result<(), ()> {
    const VERSION_3_FOR_THIS_PROCESS: [u32; 2] = [0x2008_0522, 0];
    let (mut header, none) = (VERSION_3_FOR_THIS_PROCESS, [0u32; 6]);
    // SAFETY: that version reads two sets of three words.
    done(unsafe { libc::syscall(libc::SYS_capset, header.as_mut_ptr(), none.as_ptr()) }).map(|_| ())
}

fn take_streams(mut streams: [RawFd; 3]) -> Result<(), ()> {
    // SAFETY: these are system calls on plain numbers, in the child's own table of descriptors.
    unsafe {
        // If one of our own streams was closed, another file may have its number.
        for stream in &mut streams {
            *stream = done(libc::fcntl(*stream, libc::F_DUPFD_CLOEXEC, 3))?;
        }
        (0..)
            .zip(streams)
            .try_for_each(|(number, stream)| done(libc::dup2(stream, number)).map(|_| ()))
    }
}

/// Python ignores some, and an ignored signal stays so across `execve`.
fn reset_signals() {
    // SAFETY: the child has its own table of handlers, and a zeroed set is an empty one.
    unsafe {
        for signal in 1..=libc::SIGRTMAX() {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), null_mut());
    }
}

fn done<T: Copy + Into<i64>>(result: T) -> Result<T, ()> {
    if result.into() < 0 { Err(()) } else { Ok(result) }
}
