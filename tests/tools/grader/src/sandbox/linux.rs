//! Confines a child process on Linux, with Landlock for files, resource limits, and a change of
//! user.

use super::mode::{Account, NO_LANDLOCK};
use super::{Sandbox, syscalls};
use engine::{Activity, Compiler, Scratch};
use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};
use rlimit::Resource;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

const ROOT: u32 = 0;
const NOBODY: u32 = 65534;
const LANDLOCK: ABI = ABI::V6;
const MIB: u64 = 1 << 20;
const LIBRARIES: [&str; 6] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/etc/ld.so.cache",
    "/nix/store",
];
const LINKER: [&str; 3] = ["/bin", "/usr/bin", "/usr/libexec"];

/// What a confined process may do with a file or folder.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Permission {
    Read,
    Write,
    /// The process may list the folder, and make, change and remove files in it.
    Manage,
}

/// The paths in `scratch`, the temporary folder for marking one file, that the compiler or a
/// student's program may use, and how it may use each.
fn own_files(activity: Activity, scratch: &Path) -> Vec<(PathBuf, Permission)> {
    let names: &[_] = match activity {
        Activity::Compiler => &[("build", Permission::Manage)],
        Activity::Program(_) => &[
            ("build", Permission::Read),
            ("build/puzzle", Permission::Read),
            ("calls", Permission::Read),
            ("answers", Permission::Write),
            ("work", Permission::Manage),
        ],
    };
    let in_scratch = |&(name, permission)| (scratch.join(name), permission);
    names.iter().map(in_scratch).collect()
}

/// Chooses the user that the compiler and students' programs run as. If the grader is root, each of
/// them runs as `nobody` where a quick test shows that `nobody` can.
pub fn account(compiler: &Compiler) -> Account {
    let nobody_can_run = |program: &Path| {
        let mut command = Command::new(program);
        command.arg("--version").uid(NOBODY).gid(NOBODY);
        let ended = command.current_dir(Scratch::parent()).output();
        ended.is_ok_and(|ended| ended.status.success())
    };
    // SAFETY: `geteuid` takes no arguments and cannot fail.
    if unsafe { libc::geteuid() } != ROOT {
        Account::Own
    } else if nobody_can_run(&compiler.rustc)
        && compiler.linker.as_deref().is_none_or(nobody_can_run)
    {
        Account::Nobody
    } else if nobody_can_run(Path::new("true")) {
        Account::NobodyForPrograms
    } else {
        Account::Root
    }
}

/// Sets up `command` so that its process starts under the resource limits, file rules and system
/// call filter that the sandbox's mode asks for.
pub fn confine(
    command: &mut Command,
    sandbox: &Sandbox,
    activity: Activity,
    scratch: &Path,
) -> io::Result<()> {
    let compiler = &sandbox.compiler;
    let mut readable: Vec<PathBuf> = LIBRARIES.map(PathBuf::from).into();
    let mut limits = vec![
        (Resource::CORE, 0),
        (Resource::FSIZE, 256 * MIB),
        (Resource::CPU, 600),
    ];
    if activity == Activity::Compiler {
        let sysroot = compiler.rustc.ancestors().nth(2).unwrap_or(&compiler.rustc);
        readable.extend(LINKER.map(PathBuf::from));
        readable.extend(compiler.linker.clone());
        // Only the toolchain's own folders are made readable, since the whole sysroot may be
        // `/usr`. Conda keeps its linker in a folder that is named for the target, with `-linux-`
        // in it.
        let is_tool = |name: &str| {
            matches!(name, "bin" | "lib" | "lib64" | "libexec") || name.contains("-linux-")
        };
        let parts = fs::read_dir(sysroot)?
            .flatten()
            .filter(|part| part.file_name().to_str().is_some_and(is_tool));
        readable.extend(parts.map(|part| part.path()));
        command.env("PATH", format!("/usr/bin:/bin:{}/bin", sysroot.display()));
        limits.push((Resource::DATA, 2048 * MIB));
    } else {
        limits.extend([
            (Resource::AS, 1024 * MIB),
            (Resource::NOFILE, 32),
            (Resource::STACK, 8 * MIB),
        ]);
        limits.extend(threads_running().map(|threads| (Resource::NPROC, threads + 256)));
    }
    if let (Account::Nobody, _) | (Account::NobodyForPrograms, Activity::Program(_)) =
        (sandbox.account, activity)
    {
        share_with_nobody(activity, scratch)?;
        command.uid(NOBODY).gid(NOBODY);
    }
    let mut rules = None;
    if sandbox.mode.confines_files() {
        let made =
            file_rules(&readable, &own_files(activity, scratch)).map_err(io::Error::other)?;
        rules = Some(made.ok_or(io::Error::other(NO_LANDLOCK))?);
    }
    let mut filter = None;
    if sandbox.mode.filters_calls() {
        filter = Some(syscalls::Filter::new(activity)?);
    }

    // SAFETY: the closure runs between fork and exec. It only makes system calls, and allocates
    // nothing.
    unsafe {
        command.pre_exec(move || {
            let checked = |result| {
                if result == 0 {
                    Ok(())
                } else {
                    Err(io::Error::last_os_error())
                }
            };
            // Keep the child from inheriting any open file but its three standard streams. Kernels
            // before 5.11 lack this call, so a failure is ignored.
            libc::syscall(
                libc::SYS_close_range,
                3,
                u32::MAX,
                libc::CLOSE_RANGE_CLOEXEC,
            );
            // Kill the child if the grader dies. A student's program also watches for that itself,
            // but it cannot be trusted to.
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            checked(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0).into())?;
            if let Some(rules) = &rules {
                checked(libc::syscall(
                    libc::SYS_landlock_restrict_self,
                    rules.as_raw_fd(),
                    0,
                ))?;
            }
            for &(resource, limit) in &limits {
                let limit = limit.min(resource.get()?.1);
                resource.set(limit, limit)?;
            }
            filter.as_mut().map_or(Ok(()), syscalls::Filter::apply)
        });
    }
    Ok(())
}

/// Gives the user `nobody` the access to the temporary folder `scratch` that `activity` needs.
/// Before a student's program runs, root takes back the `build` folder, so that the program cannot
/// leave a symlink there for root to follow later.
fn share_with_nobody(activity: Activity, scratch: &Path) -> io::Result<()> {
    for (path, permission) in own_files(activity, scratch) {
        if activity == Activity::Compiler {
            for input in fs::read_dir(&path)? {
                fs::set_permissions(input?.path(), fs::Permissions::from_mode(0o644))?;
            }
        }
        let (owner, mode) = match permission {
            Permission::Read => (ROOT, 0o755),
            Permission::Write | Permission::Manage => (NOBODY, 0o700),
        };
        fs::set_permissions(&path, fs::Permissions::from_mode(mode))?;
        chown(&path, Some(owner), Some(owner))?;
    }
    fs::set_permissions(scratch, fs::Permissions::from_mode(0o711))
}

/// Builds the Landlock rules that allow only the `readable` paths and the process's `own` files.
/// Returns `None` if the kernel has no Landlock. On newer kernels the rules also deny TCP, and
/// signals to processes outside the sandbox.
fn file_rules(
    readable: &[PathBuf],
    own: &[(PathBuf, Permission)],
) -> Result<Option<OwnedFd>, RulesetError> {
    use AccessFs::{
        MakeDir, MakeReg, ReadDir, ReadFile, RemoveDir, RemoveFile, Truncate, WriteFile,
    };
    let (read, write) = (
        AccessFs::from_read(LANDLOCK),
        ReadFile | WriteFile | Truncate,
    );
    // No rule allows moving a file between folders. Linux 5.13 to 5.18 cannot allow that, and a
    // student's code must get the same mark on every kernel.
    let mut rules = Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .handle_access(AccessNet::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(["/dev/null"], write))?;
    for (path, permission) in own {
        let access = match permission {
            Permission::Read => read,
            Permission::Write => write,
            Permission::Manage => write | ReadDir | MakeDir | MakeReg | RemoveDir | RemoveFile,
        };
        rules = rules.add_rules(path_beneath_rules([path], access))?;
    }
    Ok(rules.into())
}

/// How many threads the whole machine is running. The kernel's limit on processes counts all of a
/// user's threads, so a program's allowance must be added to those that already exist.
fn threads_running() -> Option<u64> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.split([' ', '/']).nth(4)?.parse().ok()
}
