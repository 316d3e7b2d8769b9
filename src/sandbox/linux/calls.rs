//! The system calls that a confined process may not make, as a filter for seccomp.

use std::collections::BTreeMap;

use libc::c_long;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

/// In the filter it stands for the id of the process, which is not known until that has started.
pub const OWN_ID: u32 = 0x7fff_fffe;
/// Any later call is said not to exist, and C libraries then use an older one. That also shuts out
/// x86-64's second numbering of all the calls.
const NEWEST_CALL: u32 = 450;

const NETWORK: &[c_long] = &[libc::SYS_socket, libc::SYS_connect, libc::SYS_bind];
/// Landlock does not cover these, and a filter cannot tell whose file is meant.
const MODES_OWNERS_AND_TIMES: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];
#[cfg(target_arch = "x86_64")]
const THEIR_OLDER_FORMS: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const THEIR_OLDER_FORMS: &[c_long] = &[];
/// What is shared with other processes, or outlives this one.
const SHARED: &[c_long] = &[
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_mark,
    libc::SYS_syslog,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
];
/// Ways round a filter, or far into the kernel.
const DEEP: &[c_long] = &[
    libc::SYS_io_uring_setup,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_unshare,
    libc::SYS_setns,
];
/// Their first argument is a process, and 0 is the caller.
const ON_A_PROCESS: &[c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// An argument's position, a comparison, and the value for it.
type Test = (u8, SeccompCmpOp, u64);

pub fn filter(landlock_version: i32) -> Result<BpfProgram, BackendError> {
    let always = [NETWORK, MODES_OWNERS_AND_TIMES, THEIR_OLDER_FORMS, SHARED, DEEP].concat();
    let mut denied: BTreeMap<_, _> = always.into_iter().map(|call| (call, Vec::new())).collect();
    let mut conditional = with_some_arguments();
    if landlock_version < 3 {
        denied.extend([libc::SYS_truncate, libc::SYS_openat2].map(|call| (call, Vec::new())));
        conditional.extend(emptying_by_opening());
    }
    if landlock_version < 6 {
        denied.insert(libc::SYS_pidfd_send_signal, Vec::new());
        conditional.extend(signals_to_others());
    }
    for (call, tests) in conditional {
        let condition =
            |(at, test, value)| SeccompCondition::new(at, SeccompCmpArgLen::Dword, test, value);
        let conditions = tests.into_iter().map(condition).collect::<Result<_, _>>()?;
        denied.entry(call).or_default().push(SeccompRule::new(conditions)?);
    }
    let refuse = SeccompAction::Errno(libc::EPERM as u32);
    let processor = std::env::consts::ARCH.try_into()?;
    let rest =
        BpfProgram::try_from(SeccompFilter::new(denied, SeccompAction::Allow, refuse, processor)?)?;
    Ok([other_replies(), rest].concat())
}

/// Each call is denied if all of its tests hold.
fn with_some_arguments() -> Vec<(c_long, Vec<Test>)> {
    const SET_FLAGS: u64 = 0x4008_6602;
    const SET_ATTRIBUTES: u64 = 0x401c_5820;
    let mut calls = vec![
        // A pair of any other kind can send to a socket by its name.
        (libc::SYS_socketpair, vec![(1, MaskedEq(0xf), libc::SOCK_DGRAM as u64)]),
        (libc::SYS_socketpair, vec![(1, MaskedEq(0xf), libc::SOCK_RAW as u64)]),
        // It could reserve space past the limit of a file's size.
        (libc::SYS_fallocate, vec![(1, Ne, 0)]),
        (libc::SYS_ioctl, vec![(1, Eq, SET_FLAGS)]),
        (libc::SYS_ioctl, vec![(1, Eq, SET_ATTRIBUTES)]),
    ];
    calls.extend(ON_A_PROCESS.iter().map(|&call| (call, vec![(0, Ne, 0)])));
    calls
}

/// Before Linux 6.2, Landlock lets a file be emptied by opening it in a way that is not writing.
fn emptying_by_opening() -> impl Iterator<Item = (c_long, Vec<Test>)> {
    let opens = [
        (libc::SYS_openat, 2),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, 1),
    ];
    const BOTH_MODES: i32 = libc::O_WRONLY | libc::O_RDWR;
    opens.into_iter().flat_map(|(call, at)| {
        [libc::O_RDONLY, BOTH_MODES].map(|mode| {
            let mask = MaskedEq((BOTH_MODES | libc::O_TRUNC) as u64);
            (call, vec![(at, mask, (mode | libc::O_TRUNC) as u64)])
        })
    })
}

/// Before Linux 6.12, Landlock does not cover signals.
fn signals_to_others() -> impl Iterator<Item = (c_long, Vec<Test>)> {
    const SET_OWNER_EX: u64 = 15;
    const SET_OWNER_OF_A_SOCKET: [u64; 2] = [0x8901, 0x8902];
    let sending = [
        libc::SYS_kill,
        libc::SYS_tkill,
        libc::SYS_tgkill,
        libc::SYS_rt_sigqueueinfo,
        libc::SYS_rt_tgsigqueueinfo,
    ];
    let direct = sending.map(|call| (call, vec![(0, Ne, OWN_ID.into()), (0, Ne, 0)]));
    // A descriptor's owner is sent a signal when there is something to read.
    let by_a_file =
        [libc::F_SETOWN as u64, SET_OWNER_EX].map(|what| (libc::SYS_fcntl, vec![(1, Eq, what)]));
    let by_a_socket = SET_OWNER_OF_A_SOCKET.map(|what| (libc::SYS_ioctl, vec![(1, Eq, what)]));
    direct.into_iter().chain(by_a_file).chain(by_a_socket)
}

/// The crate gives a filter one reply, and each further filter would slow every start.
///
/// To leave the process group seems to work and does nothing, so that all can be ended at once.
fn other_replies() -> BpfProgram {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
    let step = |code: u32, k: u32, jf: u8| sock_filter { code: code as u16, jt: 0, jf, k };
    let reply_if = |test: u32, call: u32, error: i32| {
        [step(BPF_JMP | test, call, 1), step(BPF_RET, libc::SECCOMP_RET_ERRNO | error as u32, 0)]
    };
    let replies = [
        reply_if(BPF_JGT, NEWEST_CALL, libc::ENOSYS),
        reply_if(BPF_JEQ, libc::SYS_setsid as u32, 0),
        reply_if(BPF_JEQ, libc::SYS_setpgid as u32, 0),
    ];
    let load_the_call = step(BPF_LD | BPF_W | BPF_ABS, 0, 0);
    std::iter::once(load_the_call).chain(replies.into_iter().flatten()).collect()
}
