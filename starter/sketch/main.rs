// A place to try a few lines of Rust. Write them inside `main`, and run `cargo sketch`.
// This file does not count towards your mark, and it runs even if your lib.rs does not compile.

fn main() {
    for seat in 1..=3 {
        println!("Seat {seat}");
    }
    dbg!(7 / 2);
}
