//! Empty: the work is in `build.rs`.
