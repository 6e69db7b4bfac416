// A place to try a few lines of Rust. Write them inside `main`, and run `cargo sketch`.
// It is not marked, and it runs even while your lib.rs does not compile.

fn main() {
    for seat in 1..=3 {
        println!("Seat {seat}");
    }
    dbg!(7 / 2);
}
