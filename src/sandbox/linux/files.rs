//! What a confined process may do with files, as a ruleset of Landlock.

use std::io;
use std::os::fd::{OwnedFd, RawFd};
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope,
};

use crate::sandbox::Confinement;

/// It fails where the kernel has no Landlock, or a container's filter forbids it.
pub fn landlock_version() -> io::Result<i32> {
    const ASK_THE_VERSION: u32 = 1;
    // SAFETY: with this flag the call takes a null pointer and no size, and touches no memory.
    match unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_THE_VERSION)
    } {
        -1 => Err(io::Error::last_os_error()),
        version => Ok(version as i32),
    }
}

pub fn ruleset(confinement: &Confinement, version: i32) -> io::Result<OwnedFd> {
    let abi = ABI::from(version);
    let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(abi));
    if version >= 6 {
        ruleset = ruleset.and_then(|ruleset| ruleset.scope(Scope::from_all(abi)));
    }
    let mut ruleset = ruleset.and_then(Ruleset::create).map_err(io::Error::other)?;
    let mut allow = |path: &Path, access: BitFlags<AccessFs>| match PathFd::new(path) {
        // The crate leaves out the rights of a folder where the path is a file.
        Ok(place) => (&mut ruleset).add_rule(PathBeneath::new(place, access)).map(|_| ()),
        Err(_) => Ok(()), // what cannot be opened here cannot be there either
    };
    // We read and remove what it leaves, so that may be no link, pipe or device.
    let special = AccessFs::MakeSym
        | AccessFs::MakeFifo
        | AccessFs::MakeSock
        | AccessFs::MakeChar
        | AccessFs::MakeBlock;
    let own = [
        (confinement.folder.as_path(), AccessFs::from_all(abi) & !special),
        (Path::new("/dev/null"), AccessFs::from_file(abi)),
    ];
    let readable = confinement.readable.iter().map(|path| (&**path, AccessFs::from_read(abi)));
    let listable = confinement.listable.iter().map(|path| (&**path, AccessFs::ReadDir.into()));
    let mut rules = own.into_iter().chain(readable).chain(listable);
    rules.try_for_each(|(path, access)| allow(path, access)).map_err(io::Error::other)?;
    Option::<OwnedFd>::from(ruleset).ok_or_else(|| io::ErrorKind::Unsupported.into())
}

/// Lays the ruleset on this process, which may then also read its own part of `/proc`. Runtimes and
/// sanitizers need that, and the other parts show other processes. It allocates nothing.
pub fn restrict_self(ruleset: RawFd) -> Result<(), ()> {
    #[repr(C, packed)]
    struct Rule {
        access: u64,
        place: RawFd,
    }
    const PATH_BENEATH: u32 = 1;
    // SAFETY: the path is a C string, and `rule` is laid out as the kernel reads it.
    let has_failed = unsafe {
        // It stays open. Otherwise the kernel may forget the folder, and the rule with it.
        let own = libc::open(c"/proc/self".as_ptr(), libc::O_PATH | libc::O_CLOEXEC);
        let place = libc::fcntl(own, libc::F_DUPFD, 100);
        let rule = Rule { access: (AccessFs::ReadFile | AccessFs::ReadDir).bits(), place };
        libc::syscall(libc::SYS_landlock_add_rule, ruleset, PATH_BENEATH, &raw const rule, 0) != 0
            || libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0) != 0
    };
    if has_failed { Err(()) } else { Ok(()) }
}
