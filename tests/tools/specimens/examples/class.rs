//! `cargo example-class FOLDER` writes ten made-up submissions, for trying out `cargo grade`.

use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    let folder = std::env::args_os().nth(1).map(PathBuf::from);
    let Some(folder) = folder.filter(|folder| !folder.to_string_lossy().starts_with('-')) else {
        eprintln!("Name a new folder for the made-up class: cargo example-class FOLDER");
        return ExitCode::from(2);
    };
    let shown = folder.display();
    if let Err(error) = specimens::class::write_example(&folder) {
        eprintln!("{shown} cannot be made: {error}.\nName a folder that does not exist yet.");
        return ExitCode::from(2);
    }
    println!("Wrote ten made-up students to {shown}.");
    ExitCode::SUCCESS
}
