//! Finds the Rust compiler and the linker that Cargo uses on this computer.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, io};

/// The version of Rust that built the kit, such as `1.95.0`. Cargo rebuilds the kit when Rust is
/// updated, so this is also the version that compiles students' files.
pub const RUST_VERSION: &str = env!("RUST_VERSION");
/// The file, in the project that students receive, that records which version of Rust the
/// instructor marks with.
pub const MARKING_RUST_FILE: &str = "tests/marking-rust.txt";

/// Finds the compiler: the one that `RUSTC` names, or else the one beside the running Cargo, or
/// else the one on the `PATH`. If that is rustup's proxy, which would slow each compile, this gives
/// the real compiler behind it.
pub fn find_rustc() -> io::Result<PathBuf> {
    let name = format!("rustc{EXE_SUFFIX}");
    let beside_cargo = env::var_os("CARGO").map(|cargo| Path::new(&cargo).with_file_name(&name));
    let named = env::var_os("RUSTC").map(PathBuf::from);
    let rustc = named
        .or(beside_cargo.filter(|it| it.is_file()))
        .unwrap_or("rustc".into());
    if rustc.is_absolute() && rustc.is_file() && rustc.with_file_name("../lib/rustlib").is_dir() {
        return Ok(rustc);
    }
    let mut ask = Command::new(rustc);
    let said = ask
        .args(["--print", "sysroot"])
        .output()
        .map_err(no_compiler)?;
    if !said.status.success() {
        return Err(no_compiler(String::from_utf8_lossy(&said.stderr).trim()));
    }
    let sysroot = PathBuf::from(String::from_utf8_lossy(&said.stdout).trim());
    Ok(sysroot.join("bin").join(name))
}

/// The linker that Cargo is configured to use, if any. The path is made absolute where possible,
/// since the compiler runs in another folder and perhaps with another `PATH`.
pub fn find_linker() -> Option<PathBuf> {
    let named = PathBuf::from(option_env!("CONFIGURED_LINKER")?);
    if named.components().count() > 1 {
        return std::path::absolute(named).ok();
    }
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut places = env::split_paths(&folders).map(|folder| folder.join(&named));
    places.find(|place| place.is_file()).or(Some(named.clone()))
}

pub fn no_compiler(cause: impl fmt::Display) -> io::Error {
    io::Error::other(format!(
        "The Rust compiler, rustc, did not start: {cause}.\n\
         Install Rust from https://rustup.rs, then open a new terminal."
    ))
}
