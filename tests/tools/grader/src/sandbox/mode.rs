//! The ways in which students' code can be confined.

pub const NO_LANDLOCK: &str = "it needs Linux 5.13 or later, with Landlock switched on";

/// The guards in use, beyond the coach's own limits on time, memory and output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// The kernel's limits, file confinement and the system call filter.
    Full,
    /// The limits, and file confinement.
    Files,
    /// The limits, and the filter.
    Calls,
    Limits,
    /// All that macOS and Windows have.
    Bare,
}

/// Whom the compiler and students' programs run as.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum Account {
    /// The grader's own, which is not root.
    Own,
    Nobody,
    /// The compiler stays root, as it must when the toolchain is in root's home folder.
    NobodyForPrograms,
    Root,
}

impl Mode {
    pub fn confines_files(self) -> bool {
        matches!(self, Mode::Full | Mode::Files)
    }

    pub fn filters_calls(self) -> bool {
        matches!(self, Mode::Full | Mode::Calls)
    }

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
