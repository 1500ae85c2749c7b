//! Reads a file unless it is too large, and writes one so that it is either whole and new, or as it was.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::asm::{MAX_FILE_BYTES, check_size};

/// Refuses a file by its size alone, where it has one.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let check = |bytes| {
        let why = |error: crate::Error| format!("{}; {}", error.problem(), error.problem().help());
        check_size(bytes).map_err(|error| io::Error::new(io::ErrorKind::FileTooLarge, why(error)))
    };
    let file = fs::File::open(path)?;
    let metadata = file.metadata()?;
    check(metadata.len())?;
    let mut text = Vec::new();
    text.try_reserve_exact(metadata.len() as usize)?;
    // A pipe has no size, and may have no end.
    file.take(if metadata.is_file() { metadata.len() } else { MAX_FILE_BYTES as u64 + 1 }).read_to_end(&mut text)?;
    check(text.len() as u64).map(|()| text)
}

/// Replaces the file at `path`, or the one that it links to, and keeps its permissions.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let old = fs::symlink_metadata(path).ok();
    match &old {
        Some(link) if link.is_symlink() && (path.is_file() || !path.try_exists()?) => {
            return write(&folder.join(fs::read_link(path)?), contents);
        }
        // A device or a pipe cannot be replaced, and has no contents to lose.
        Some(other) if !other.is_file() => return fs::write(path, contents),
        _ => {}
    }
    // Opened as any new file is, so that the umask decides its permissions.
    let mut scratch = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        scratch.as_file().set_permissions(old.permissions())?;
    }
    scratch.as_file_mut().write_all(contents)?;
    scratch.persist(path)?;
    Ok(())
}
