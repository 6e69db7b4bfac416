//! Confinement on Linux: Landlock for files, resource limits, and a change of user.

use super::{Guards, is_root, syscalls};
use engine::{Activity, Compiler};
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

pub fn choices() -> Vec<Guards> {
    let has_landlock = file_rules(&[], &[], &[]).is_ok_and(|rules| rules.is_some());
    // `nobody` cannot reach a toolchain in root's home folder. The compiler runs no student's code.
    let demotions = [(true, true), (true, false), (false, false)];
    let mut choices = Vec::new();
    for files in [true, false]
        .into_iter()
        .filter(|files| has_landlock || !files)
    {
        for syscalls in [true, false] {
            for (demote_program, demote_compiler) in
                demotions.into_iter().filter(|(any, _)| is_root() || !any)
            {
                choices.push(Guards {
                    limits: true,
                    files,
                    syscalls,
                    demote_program,
                    demote_compiler,
                });
            }
        }
    }
    choices
}

pub fn confine(
    command: &mut Command,
    guards: Guards,
    activity: Activity,
    scratch: &Path,
    compiler: &Compiler,
) -> io::Result<()> {
    let mut readable: Vec<PathBuf> = LIBRARIES.map(PathBuf::from).into();
    let mut limits = vec![
        (Resource::CORE, 0),
        (Resource::FSIZE, 256 * MIB),
        (Resource::CPU, 600),
    ];
    let (own_folder, demoted) = if activity == Activity::Compiler {
        let sysroot = compiler.rustc.ancestors().nth(2).unwrap_or(&compiler.rustc);
        readable.extend(LINKER.map(PathBuf::from));
        readable.extend(compiler.linker.clone());
        // Not the whole of it, which may be /usr. Conda keeps its linker under the target's name.
        let is_tool = |name: &str| {
            matches!(name, "bin" | "lib" | "lib64" | "libexec") || name.contains("-linux-")
        };
        let parts = fs::read_dir(sysroot)?
            .flatten()
            .filter(|part| part.file_name().to_str().is_some_and(is_tool));
        readable.extend(parts.map(|part| part.path()));
        command.env(
            "PATH",
            format!("/usr/bin:/bin:{}", sysroot.join("bin").display()),
        );
        limits.push((Resource::DATA, 2048 * MIB));
        (scratch.join("build"), guards.demote_compiler)
    } else {
        readable.extend([scratch.join("build"), scratch.join("calls")]);
        limits.extend([
            (Resource::AS, 1024 * MIB),
            (Resource::NOFILE, 32),
            (Resource::STACK, 8 * MIB),
        ]);
        limits.extend(threads_running().map(|threads| (Resource::NPROC, threads + 256)));
        (scratch.join("work"), guards.demote_program)
    };
    let mut written = vec![PathBuf::from("/dev/null")];
    written.extend((activity != Activity::Compiler).then(|| scratch.join("answers")));
    if demoted {
        share_with_nobody(scratch, activity)?;
        command.uid(NOBODY).gid(NOBODY);
    }
    let rules = match guards.files {
        true => Some(
            file_rules(&readable, &written, &[own_folder])
                .map_err(io::Error::other)?
                .ok_or(io::ErrorKind::Unsupported)?,
        ),
        false => None,
    };
    let mut filter = guards
        .syscalls
        .then(|| syscalls::Filter::new(activity))
        .transpose()?;

    // SAFETY: between fork and exec this only makes system calls, and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            let checked = |result| {
                if result == 0 {
                    Ok(())
                } else {
                    Err(io::Error::last_os_error())
                }
            };
            // Files that the grader itself inherited. Kernels before 5.11 cannot do this.
            libc::syscall(
                libc::SYS_close_range,
                3,
                u32::MAX,
                libc::CLOSE_RANGE_CLOEXEC,
            );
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

/// A program owns nothing that root uses later, so it cannot leave a link for root to follow.
fn share_with_nobody(scratch: &Path, activity: Activity) -> io::Result<()> {
    if activity == Activity::Compiler {
        for input in fs::read_dir(scratch.join("build"))? {
            fs::set_permissions(input?.path(), fs::Permissions::from_mode(0o644))?;
        }
    }
    let parts: &[(&str, u32, u32)] = match activity {
        Activity::Compiler => &[("build", NOBODY, 0o755)],
        Activity::Program(_) => &[
            ("build", ROOT, 0o755),
            ("build/puzzle", ROOT, 0o755),
            ("calls", ROOT, 0o644),
            ("answers", NOBODY, 0o600),
            ("work", NOBODY, 0o700),
        ],
    };
    for &(part, owner, mode) in parts {
        fs::set_permissions(scratch.join(part), fs::Permissions::from_mode(mode))?;
        chown(scratch.join(part), Some(owner), Some(owner))?;
    }
    fs::set_permissions(scratch, fs::Permissions::from_mode(0o711))
}

/// `None` if the kernel has no Landlock. Newer kernels also deny TCP, and signals to outsiders.
fn file_rules(
    readable: &[PathBuf],
    written: &[PathBuf],
    owned: &[PathBuf],
) -> Result<Option<OwnedFd>, RulesetError> {
    use AccessFs::{
        MakeDir, MakeReg, ReadDir, ReadFile, RemoveDir, RemoveFile, Truncate, WriteFile,
    };
    let write = ReadFile | WriteFile | Truncate;
    // Linux 5.13 to 5.18 cannot allow a move between folders. No kernel is asked to, so all mark alike.
    let rules = Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .handle_access(AccessNet::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules(written, write))?
        .add_rules(path_beneath_rules(
            owned,
            write | ReadDir | MakeDir | MakeReg | RemoveDir | RemoveFile,
        ))?;
    Ok(rules.into())
}

/// The limit on processes counts all of a user's threads, so it has to start from what is there.
fn threads_running() -> Option<u64> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.split([' ', '/']).nth(4)?.parse().ok()
}
