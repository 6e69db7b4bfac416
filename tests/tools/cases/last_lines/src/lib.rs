//! Empty: the work is in `build.rs`, which runs whenever the starter's tests are built.
