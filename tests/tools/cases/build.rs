//! Switches on `#[cfg(test)]`, so that a `mod tests` inside a step's file is marked with too.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-cfg=test");
}
