//! Writes a file so that it is either whole and new, or as it was.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Replaces the file at `path`, or the one that it links to, and keeps its permissions.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::symlink_metadata(path).ok();
    match &old {
        Some(link) if link.is_symlink() && path.is_file() => return write(&fs::canonicalize(path)?, contents),
        // A device or a pipe cannot be replaced, and has no contents to lose.
        Some(other) if !other.is_file() => return fs::write(path, contents),
        _ => {}
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened as any new file is, so that the umask decides its permissions.
    let mut scratch = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    scratch.as_file_mut().write_all(contents)?;
    if let Some(old) = old {
        scratch.as_file().set_permissions(old.permissions())?;
    }
    scratch.persist(path)?;
    Ok(())
}
