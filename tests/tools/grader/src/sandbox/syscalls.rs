//! Filters the system calls of the compiler and of students' programs, with seccomp. A refused call
//! fails as if the kernel did not have it.

use engine::Activity;
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};
use std::collections::BTreeMap;
use std::io;

/// A placeholder in the filter for the child's process id, which is not known until after the fork.
/// [`Filter::apply`] replaces it.
const OWN_PROCESS: u32 = 0x7A5C_E1F5;

/// The system calls that a student's program may make freely: those for memory, time, threads and
/// files. Landlock decides which files it can open.
#[rustfmt::skip]
const FOR_PROGRAMS: &[c_long] = &[
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    SYS_clock_gettime, SYS_gettimeofday, SYS_nanosleep, SYS_clock_nanosleep, SYS_restart_syscall,
    SYS_futex, SYS_sched_yield, SYS_sched_getaffinity, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack,
    SYS_getpid, SYS_gettid, SYS_getrandom, SYS_uname, SYS_execve, SYS_exit, SYS_exit_group,
    SYS_openat, SYS_close, SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_readlinkat, SYS_getcwd, SYS_getdents64, SYS_ppoll,
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_ftruncate, SYS_fsync, SYS_fdatasync,
];

/// More system calls that a student's program may make on x86-64, such as `open` beside `openat`.
/// Newer architectures do not have them.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_FORMS: &[c_long] = &[
    SYS_arch_prctl, SYS_open, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_poll,
    SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORMS: &[c_long] = &[];

/// The system calls that the compiler may not make. It may make any other, since it needs many to
/// start the linker.
const NOT_FOR_COMPILERS: &[c_long] = &[
    SYS_socket,
    SYS_kill,
    SYS_ptrace,
    SYS_io_uring_setup,
    SYS_setsid,
    SYS_setpgid,
    SYS_truncate,
];

pub struct Filter(BpfProgram);

impl Filter {
    pub fn new(activity: Activity) -> io::Result<Filter> {
        build(activity).map(Filter).map_err(io::Error::other)
    }

    /// Puts the filter on the calling process. It must be called in the child, between fork and
    /// exec.
    pub fn apply(&mut self) -> io::Result<()> {
        for instruction in self
            .0
            .iter_mut()
            .filter(|instruction| instruction.k == OWN_PROCESS)
        {
            instruction.k = std::process::id();
        }
        seccompiler::apply_filter(&self.0).map_err(|_| io::Error::last_os_error())
    }
}

fn build(activity: Activity) -> Result<BpfProgram, seccompiler::BackendError> {
    let (allow, refuse) = (SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32));
    let always = |calls: &[c_long]| -> BTreeMap<_, _> {
        calls.iter().map(|&call| (call, Vec::new())).collect()
    };
    let architecture = std::env::consts::ARCH.try_into()?;
    if activity == Activity::Compiler {
        return SeccompFilter::new(always(NOT_FOR_COMPILERS), allow, refuse, architecture)?
            .try_into();
    }
    let argument = |index, test, value: c_int| {
        SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value as u64)
    };
    let is = |index, value| argument(index, SeccompCmpOp::Eq, value);
    let mut rules = always(&[FOR_PROGRAMS, OLDER_FORMS].concat());
    // A student's program may make these calls only with certain arguments. For example, `clone`
    // may start a thread but not a process.
    for (call, conditions) in [
        (
            SYS_clone,
            vec![argument(
                0,
                SeccompCmpOp::MaskedEq(CLONE_THREAD as u64),
                CLONE_THREAD,
            )?],
        ),
        // A program may send a signal to itself, since that is how `abort` ends it.
        (SYS_tgkill, vec![is(0, OWN_PROCESS as c_int)?]),
        (SYS_prlimit64, vec![is(0, 0)?]),
        (SYS_prctl, vec![is(0, PR_SET_NAME)?]),
        (SYS_fcntl, vec![argument(1, SeccompCmpOp::Le, F_GETFL)?]),
    ] {
        rules
            .entry(call)
            .or_default()
            .push(SeccompRule::new(conditions)?);
    }
    SeccompFilter::new(rules, refuse, allow, architecture)?.try_into()
}
