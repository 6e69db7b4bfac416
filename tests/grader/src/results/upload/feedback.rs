//! Writes `feedback.zip`, with each student's feedback under the name that the site looks for.

use super::{FEEDBACK_ZIP, Lists};
use crate::intake::gradebook::Gradebook;
use crate::lms::label::ReturnAddress;
use crate::lms::{Site, moodle};
use crate::results::file_names::feedback_name;
use crate::results::row::Row;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// False if nobody's feedback can be sent, and so there is no zip.
pub(super) fn write(
    gradebook: &Gradebook,
    rows: &[Row],
    staged: &Path,
    lists: &mut Lists,
) -> anyhow::Result<bool> {
    let mut files = Vec::new();
    // A teammate, or someone with an extension, must not be told that they scored 0.
    let is_owed = |row: &&Row| row.is_in_download || (row.score().is_some() && !row.is_absent());
    for row in rows.iter().filter(is_owed) {
        match address(gradebook, row) {
            Some(address) => {
                if let Some(upload) = address.upload.as_ref().filter(|_| !opens_as_text(&address)) {
                    lists.add(
                        "Feedback that will not open under the name of the student's upload",
                        format!("{}: {upload}", row.title()),
                    );
                }
                files.push((address.name_in_zip, staged.join(feedback_name(&row.stem))));
            }
            None => lists.add(
                "Not in feedback.zip, since the site has no upload of theirs to put it with",
                row.title(),
            ),
        }
    }
    if files.is_empty() {
        return Ok(false);
    }
    let mut zip = ZipWriter::new(BufWriter::new(File::create(staged.join(FEEDBACK_ZIP))?));
    for (name, feedback) in files {
        zip.start_file(name, SimpleFileOptions::DEFAULT)?;
        io::copy(&mut File::open(feedback)?, &mut zip)?;
    }
    zip.finish()?.flush()?;
    Ok(true)
}

fn address(gradebook: &Gradebook, row: &Row) -> Option<ReturnAddress> {
    if gradebook.site == Site::Moodle {
        return Some(moodle::return_address(
            &gradebook.roster.people[row.person?].id,
        ));
    }
    let is_graded = |upload: &String| row.file.contains(upload);
    let addresses = row.return_addresses.iter();
    let on_this_site = addresses.filter(|address| address.site == gradebook.site);
    let best = on_this_site.max_by_key(|address| {
        (
            opens_as_text(address),
            address.upload.as_ref().is_some_and(is_graded),
        )
    });
    best.cloned()
}

fn opens_as_text(address: &ReturnAddress) -> bool {
    let name = address
        .upload
        .as_deref()
        .unwrap_or(&address.name_in_zip)
        .to_lowercase();
    [".rs", ".txt", ".md"].iter().any(|end| name.ends_with(end))
}
