//! Reads a file unless it is too large, and writes one so that it is either whole and new, or as it was.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::{Error, Problem};

const MAX_FILE_BYTES: usize = 1 << 28;

/// Refuses a file by its size alone, so that it need not be read.
pub(crate) fn check_size(bytes: u64) -> Result<(), Error> {
    let too_large = Problem::TooLarge { what: "the file's size in bytes", limit: MAX_FILE_BYTES };
    if bytes > MAX_FILE_BYTES as u64 { Err(Error::new(too_large)) } else { Ok(()) }
}

/// Reads an input. A file of more than 256 MiB is refused without being read.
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
    replace(path, contents, rename)
}

fn rename(scratch: NamedTempFile, path: &Path) -> io::Result<()> {
    Ok(scratch.persist(path).map(drop)?)
}

fn replace(path: &Path, contents: &[u8], put: fn(NamedTempFile, &Path) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let old = fs::symlink_metadata(path).ok();
    match &old {
        Some(link) if link.is_symlink() && (path.is_file() || !path.try_exists()?) => {
            return replace(&folder.join(fs::read_link(path)?), contents, put);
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
    put(scratch, path)
}

/// Like [`write()`] for a compiler's output, whose text is `old`. No error and no kill leaves it half written, but a loss
/// of power may: ext4 guards against that when a file is renamed onto another, which costs more than optimizing it.
pub fn rewrite(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    use std::io::Seek;

    /// A signal can cut a write short only between pages.
    const PAGE: usize = 4096;
    let length = old.len().max(new.len());
    if length > PAGE || !path.is_file() {
        return replace(path, new, |scratch, path| {
            #[cfg(target_os = "linux")]
            {
                use rustix::fs::{CWD, RenameFlags, renameat_with};
                if renameat_with(CWD, scratch.path(), CWD, path, RenameFlags::EXCHANGE).is_ok() {
                    return scratch.close();
                }
            }
            rename(scratch, path)
        });
    }
    // After each step the file holds the old text or the new, perhaps followed by blank lines. The first step allocates
    // the space, so that a full disk fails there.
    let mut file = fs::File::options().write(true).open(path)?;
    let mut put = |text: &[u8]| {
        file.rewind()?;
        file.write_all(&[text, &[b'\n'; PAGE][text.len()..length]].concat())
    };
    let written = if new.len() > old.len() { put(old) } else { Ok(()) }.and_then(|()| put(new));
    if written.is_err() {
        _ = put(old);
    }
    let kept = if written.is_ok() { new } else { old };
    written.and(if kept.len() < length { file.set_len(kept.len() as u64) } else { Ok(()) })
}
