//! Passes on how Cargo links, since the engine runs `rustc` without Cargo.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = env::var("TARGET").expect("Cargo names the target");
    let target = target.to_uppercase().replace(['-', '.'], "_");
    println!("cargo::rustc-env=LINKER_VARIABLE=CARGO_TARGET_{target}_LINKER");
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        println!("cargo::rustc-env=CONFIGURED_LINKER={linker}");
    }
}
