//! Tells the engine which version of Rust and which linker Cargo uses, since the engine runs
//! `rustc` without Cargo.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let rustc = env::var_os("RUSTC").expect("Cargo names the compiler");
    let output = Command::new(rustc).arg("--version").output();
    let line = String::from_utf8(output.expect("rustc runs").stdout).expect("rustc prints text");
    let version = line.split(' ').nth(1).expect("a version follows `rustc`");
    println!("cargo::rustc-env=RUST_VERSION={version}");
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        println!("cargo::rustc-env=CONFIGURED_LINKER={linker}");
    }
}
