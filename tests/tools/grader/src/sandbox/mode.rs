//! The sets of guards (resource limits, file confinement and a system call filter) under which
//! students' code can run, and the warnings for missing guards.

/// The reason given when files cannot be confined, either on Linux or on another system.
pub const NO_LANDLOCK: &str = "that needs Linux's Landlock, which is not available";

/// Which guards confine students' code. The kit's own limits on time, memory and output apply in
/// every mode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// All three guards apply: the kernel's resource limits, file confinement and the system call
    /// filter.
    Full,
    /// The kernel's resource limits and file confinement apply, but system calls are not filtered.
    Files,
    /// The kernel's resource limits and the system call filter apply, but files are not confined.
    Calls,
    /// Only the kernel's resource limits apply.
    Limits,
    /// The operating system does not confine students' code at all. This is the only mode on macOS
    /// and Windows.
    Bare,
}

/// The user that the compiler and students' programs run as.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum Account {
    /// The grader is not root, so the compiler and students' programs run as the grader's own user.
    Own,
    /// The grader is root, and both the compiler and students' programs run as `nobody`.
    Nobody,
    /// Students' programs run as `nobody`, but the compiler runs as root, as it must when the
    /// toolchain is in root's home folder.
    NobodyForPrograms,
    /// The compiler and students' programs run as root, because `nobody` can run nothing here.
    Root,
}

impl Mode {
    pub fn confines_files(self) -> bool {
        matches!(self, Mode::Full | Mode::Files)
    }

    pub fn filters_calls(self) -> bool {
        matches!(self, Mode::Full | Mode::Calls)
    }

    /// Describes each protection from students' code that this mode and `account` lack, for a
    /// warning to the instructor.
    pub fn missing_guards(self, account: Account) -> Vec<&'static str> {
        let mut missing = Vec::new();
        if !self.confines_files() {
            missing.push("file confinement, so students' code can read and change your files");
        }
        if !self.filters_calls() {
            missing.push("the system call filter, so students' code may use the network, send signals and start processes");
        }
        if self == Mode::Bare {
            missing.push("the kernel's limits on memory, file size and processes, and a cleared environment for the compiler");
        }
        if account == Account::Root || (self == Mode::Bare && account != Account::Own) {
            missing.push("a change of user, so the compiler and students' code run as root, with no limit on threads");
        } else if account == Account::NobodyForPrograms {
            missing.push("a change of user for the compiler, which runs as root since `nobody` cannot start it");
        }
        missing
    }
}
