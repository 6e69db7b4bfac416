//! Some of the kit's crates as a workspace of their own, written as a folder or a reproducible zip.

use crate::files::write_whole;
use anyhow::{Context, ensure};
use common::text::decode;
use engine::Scratch;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use toml_edit::{Array, DocumentMut, value};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

pub struct Bundle {
    kit: PathBuf,
    /// Each file's text, with LF line ends whatever the checkout has.
    pub files: BTreeMap<String, String>,
}

impl Bundle {
    /// Takes the shared tests, and each crate's manifest and Rust sources, but nothing else of it.
    pub fn of(crates: &[&str]) -> anyhow::Result<Bundle> {
        let mut bundle = Bundle {
            kit: crate::kit::top(),
            files: BTreeMap::new(),
        };
        bundle.copy(&["Cargo.toml", "Cargo.lock", "LICENSE"])?;
        for folder in crates {
            let manifest = format!("{folder}/Cargo.toml");
            bundle.copy(&[&manifest])?;
            // The starter's one tool for tests is the suite, and a stray copy beside it may be solved.
            if *folder == "starter" {
                bundle.copy(&["starter/src/lib.rs"])?;
                continue;
            }
            bundle.edit(&manifest, |manifest| {
                manifest.retain(|key, _| !matches!(key, "dev-dependencies" | "bench"))
            })?;
            bundle.copy_sources(&format!("{folder}/src"))?;
            let build_script = format!("{folder}/build.rs");
            if bundle.kit.join(&build_script).exists() {
                bundle.copy(&[&build_script])?;
            }
        }
        // The suite is built from these.
        bundle.copy_sources("tests/steps")?;
        let mut packages = Vec::new();
        for folder in crates {
            let manifest: DocumentMut = bundle.files[&format!("{folder}/Cargo.toml")].parse()?;
            packages.extend(manifest["package"]["name"].as_str().map(String::from));
        }
        bundle.edit("Cargo.toml", |manifest| {
            manifest["workspace"]["members"] = value(Array::from_iter(crates.iter().copied()));
            remove(&mut manifest["workspace"], |key| key == "default-members");
            remove(&mut manifest["profile"]["dev"]["package"], |key| {
                !packages.iter().any(|name| name == key)
            });
        })?;
        Ok(bundle)
    }

    fn copy_sources(&mut self, folder: &str) -> anyhow::Result<()> {
        for entry in WalkDir::new(self.kit.join(folder)) {
            let path = entry?.into_path();
            let name = path
                .strip_prefix(&self.kit)?
                .to_string_lossy()
                .replace('\\', "/");
            let is_source = name.ends_with(".rs") || name.contains("/templates/");
            if is_source && path.is_file() && !name.contains("/.") {
                self.copy(&[&name])?;
            }
        }
        Ok(())
    }

    pub fn copy(&mut self, names: &[&str]) -> anyhow::Result<()> {
        for name in names {
            let bytes = fs::read(self.kit.join(name))
                .with_context(|| format!("Restore the kit's {name}, which cannot be read"))?;
            self.add(name, &decode(&bytes));
        }
        Ok(())
    }

    pub fn add(&mut self, name: &str, text: &str) {
        self.files.insert(name.into(), text.replace("\r\n", "\n"));
    }

    pub fn edit(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut DocumentMut),
    ) -> anyhow::Result<()> {
        let mut document: DocumentMut = self.files[name].parse()?;
        change(&mut document);
        self.add(name, &document.to_string());
        Ok(())
    }

    /// In a zip, the files go under `top`.
    pub fn write(mut self, out: &Path, top: &str) -> anyhow::Result<()> {
        let is_free = match out.read_dir() {
            Ok(mut entries) => !is_zip(out) && entries.next().is_none(),
            Err(_) => out.symlink_metadata().is_err(),
        };
        ensure!(
            is_free,
            "{} holds something already, and is left alone. Choose a new name.",
            out.display()
        );
        self.prune_lock()?;
        let cannot = || format!("Choose another place: {} cannot be written", out.display());
        if !is_zip(out) {
            return self.write_folder(out).with_context(cannot);
        }
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in &self.files {
            let mode = if text.starts_with("#!/") {
                0o755
            } else {
                0o644
            };
            let options = SimpleFileOptions::DEFAULT
                .system(zip::System::Unix)
                .unix_permissions(mode);
            zip.start_file(format!("{top}{name}"), options)?;
            zip.write_all(text.as_bytes())?;
        }
        fs::create_dir_all(out.with_file_name("")).with_context(cannot)?;
        write_whole(out, zip.finish()?.get_ref())
    }

    fn write_folder(&self, out: &Path) -> std::io::Result<()> {
        self.files.iter().try_for_each(|(name, text)| {
            fs::create_dir_all(out.join(name).with_file_name(""))?;
            fs::write(out.join(name), text)
        })
    }

    /// Has Cargo drop what the bundle does not use from the lock file. No version changes.
    fn prune_lock(&mut self) -> anyhow::Result<()> {
        let scratch = Scratch::new()?;
        self.write_folder(scratch.path())?;
        let update = |flags: &[&str]| {
            let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
            cargo
                .args(["update", "--workspace", "--manifest-path"])
                .arg(scratch.path().join("Cargo.toml"));
            cargo.args(flags).output().context("Cargo did not start")
        };
        if !update(&["--offline"])?.status.success() {
            let online = update(&[])?;
            ensure!(
                online.status.success(),
                "Cargo could not write the lock file:\n{}",
                String::from_utf8_lossy(&online.stderr)
            );
        }
        self.add(
            "Cargo.lock",
            &fs::read_to_string(scratch.path().join("Cargo.lock"))?,
        );
        Ok(())
    }
}

pub fn is_zip(out: &Path) -> bool {
    out.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Removes the keys of a table that are `unwanted`.
pub fn remove(table: &mut toml_edit::Item, unwanted: impl Fn(&str) -> bool) {
    if let Some(table) = table.as_table_mut() {
        table.retain(|key, _| !unwanted(key));
    }
}
