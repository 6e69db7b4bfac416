//! Copies some of the kit's crates into a workspace of their own, and writes that as a folder or a
//! zip. The same kit always gives the same zip, byte for byte.

use super::trial_build;
use crate::files::write_whole;
use crate::kit;
use anyhow::{Context, ensure};
use common::text::decode;
use engine::tokens;
use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use toml_edit::{Array, DocumentMut, value};
use zip::write::SimpleFileOptions;

#[derive(Clone, Copy)]
pub enum Package {
    Handout,
    Autograder,
}

impl Package {
    fn name(self) -> &'static str {
        match self {
            Package::Handout => "handout",
            Package::Autograder => "autograder",
        }
    }

    /// The folder that encloses the files in the zip. A student wants one folder, while Gradescope
    /// needs its scripts at the root.
    fn folder_in_zip(self) -> &'static str {
        match self {
            Package::Handout => "eight-puzzle/",
            Package::Autograder => "",
        }
    }
}

/// The files of the students' handout or the Gradescope autograder, held in memory until all of
/// them have been checked.
#[derive(Default)]
pub struct Bundle {
    /// The contents of each file, by its path from the top of the kit.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Bundle {
    /// Starts a bundle with the shared tests and the `crates`, which are named by their folders.
    /// Only the files that a crate's build reads are copied.
    pub fn with_crates(crates: &[&str]) -> anyhow::Result<Bundle> {
        let mut bundle = Bundle::default();
        for name in ["Cargo.toml", "Cargo.lock", "LICENSE"] {
            bundle.copy(name)?;
        }
        bundle.copy_module("tests/steps/mod.rs", "tests/steps")?;
        let mut packages = Vec::new();
        for folder in crates {
            let manifest = format!("{folder}/Cargo.toml");
            bundle.copy(&manifest)?;
            let document: DocumentMut = bundle.text(&manifest).parse()?;
            packages.extend(document["package"]["name"].as_str().map(String::from));
            // The starter's folders may hold someone's solved copy, so no code is taken from them
            // here. The handout copies the files that it needs by name.
            if folder.starts_with("starter") {
                continue;
            }
            bundle.edit(&manifest, |manifest| {
                manifest.retain(|key, _| !matches!(key, "dev-dependencies" | "bench"))
            })?;
            let binaries = document.get("bin").and_then(|it| it.as_array_of_tables());
            let binaries = binaries
                .into_iter()
                .flatten()
                .filter_map(|it| it.get("path")?.as_str());
            for root in ["build.rs", "src/lib.rs", "src/main.rs"]
                .into_iter()
                .chain(binaries)
            {
                let root = format!("{folder}/{root}");
                bundle.copy_module(&root, &resolved(&root, "").unwrap_or_default())?;
            }
        }
        let members: Array = crates.iter().copied().collect();
        bundle.edit("Cargo.toml", |manifest| {
            manifest["workspace"]["members"] = value(members);
            remove(&mut manifest["workspace"], |key| key == "default-members");
            remove(&mut manifest["profile"]["dev"]["package"], |key| {
                key != "*" && !packages.iter().any(|name| name == key)
            });
        })?;
        Ok(bundle)
    }

    /// Copies the Rust file `name`, if it exists, with the modules and included files that it
    /// names. No other file is taken, since a stray one may be somebody's answer. `folder` is where
    /// the file's submodules are.
    fn copy_module(&mut self, name: &str, folder: &str) -> anyhow::Result<()> {
        if !kit::top().join(name).is_file() {
            return Ok(());
        }
        self.copy(name)?;
        for tokens in tokens::split(&self.text(name)).windows(4) {
            match [0, 1, 2, 3].map(|index| &*tokens[index].text) {
                ["mod", module, ";", _] | [_, "mod", module, ";"] => {
                    let inner = format!("{folder}/{module}");
                    for file in [format!("{inner}.rs"), format!("{inner}/mod.rs")] {
                        if !self.files.contains_key(&file) {
                            self.copy_module(&file, &inner)?;
                        }
                    }
                }
                // Only included files under `tests/` are copied. A file outside it is the starter
                // or the solution.
                ["include_str" | "include_bytes", "!", "(", path] => {
                    let path = resolved(name, path.trim_matches('"'));
                    path.iter()
                        .filter(|path| path.starts_with("tests/"))
                        .try_for_each(|path| self.copy(path))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Copies a text file from the kit, as UTF-8 with LF line ends whatever the checkout has.
    pub fn copy(&mut self, name: &str) -> anyhow::Result<()> {
        self.copy_as_it_is(name)?;
        self.add(name, &self.text(name));
        Ok(())
    }

    pub fn copy_as_it_is(&mut self, name: &str) -> anyhow::Result<()> {
        let bytes = fs::read(kit::top().join(name));
        let bytes = bytes.with_context(|| format!("The kit's {name} cannot be read"))?;
        self.files.insert(name.into(), bytes);
        Ok(())
    }

    pub fn add(&mut self, name: &str, text: &str) {
        let text = text.replace("\r\n", "\n");
        self.files.insert(name.into(), text.into());
    }

    pub fn text(&self, name: &str) -> String {
        decode(&self.files[name])
    }

    /// Whether the bundle has a file or folder at the path `name`.
    pub fn holds(&self, name: &str) -> bool {
        let mut paths = self.files.keys().map(Path::new);
        paths.any(|path| path.starts_with(name))
    }

    /// Applies `change` to the bundle's TOML file `name`.
    pub fn edit(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut DocumentMut),
    ) -> anyhow::Result<()> {
        let mut document: DocumentMut = self.text(name).parse()?;
        change(&mut document);
        self.add(name, &document.to_string());
        Ok(())
    }

    /// Writes the bundle to `out`, as a zip if that ends in `.zip` and otherwise as a folder.
    /// Nothing is written if `out` already holds something, or if the bundle does not compile.
    pub fn write(mut self, out: &Path, package: Package) -> anyhow::Result<()> {
        let is_free = match out.read_dir() {
            Ok(mut entries) => !is_zip(out) && entries.next().is_none(),
            Err(_) => out.symlink_metadata().is_err(),
        };
        ensure!(
            is_free,
            "{} holds something already, and is left alone. Choose a new name.",
            out.display()
        );
        let lock = trial_build::check(&self.files, package.name())?;
        self.add("Cargo.lock", &lock);
        let cannot = || format!("Choose another place: {} cannot be written", out.display());
        if !is_zip(out) {
            return self.write_folder(out).with_context(cannot);
        }
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &self.files {
            let is_script = bytes.starts_with(b"#!/");
            let options = SimpleFileOptions::DEFAULT
                .system(zip::System::Unix)
                .unix_permissions(if is_script { 0o755 } else { 0o644 });
            zip.start_file(format!("{}{name}", package.folder_in_zip()), options)?;
            zip.write_all(bytes)?;
        }
        fs::create_dir_all(out.with_file_name("")).with_context(cannot)?;
        write_whole(out, zip.finish()?.get_ref())
    }

    fn write_folder(&self, out: &Path) -> std::io::Result<()> {
        self.files.iter().try_for_each(|(name, bytes)| {
            fs::create_dir_all(out.join(name).with_file_name(""))?;
            fs::write(out.join(name), bytes)
        })
    }
}

pub fn is_zip(out: &Path) -> bool {
    out.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Removes from a TOML table each key for which `unwanted` is true.
pub fn remove(table: &mut toml_edit::Item, unwanted: impl Fn(&str) -> bool) {
    if let Some(table) = table.as_table_mut() {
        table.retain(|key, _| !unwanted(key));
    }
}

/// Turns a `path` that is relative to `file` into one from the top of the kit. For example,
/// `../b.png` in `docs/week/a.md` is `docs/b.png`. Returns `None` if the path leads out of the kit.
pub fn resolved(file: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> = file.split('/').collect();
    parts.pop();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
