//! Passes on which Rust and which linker Cargo uses, since the engine runs `rustc` without Cargo.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let rustc = env::var_os("RUSTC").expect("Cargo names the compiler");
    let said = Command::new(rustc).arg("--version").output();
    let said = String::from_utf8(said.expect("it runs").stdout).expect("it prints text");
    let version = said.split(' ').nth(1).expect("the second word");
    println!("cargo::rustc-env=RUST_VERSION={version}");
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        println!("cargo::rustc-env=CONFIGURED_LINKER={linker}");
    }
}
