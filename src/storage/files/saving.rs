//! Making a file appear whole or not at all, on whatever disk the player has.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use tempfile::{NamedTempFile, TempDir};

use super::disk::{explain, folder_of, is_in_use};
use crate::engine::fault::{Fault, Remedy, Result};

const SCRATCH: &str = ".adjutant-";
/// The waits between tries. A virus scanner or an indexer lets go of a fresh file within a second or so.
const PAUSES: [Duration; 5] = [
    Duration::from_millis(20),
    Duration::from_millis(80),
    Duration::from_millis(200),
    Duration::from_millis(400),
    Duration::from_millis(800),
];

pub fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))
}

/// A file to build in, beside its final place, so that a rename makes it appear whole or not at all.
pub fn scratch_beside(path: &Path) -> Result<NamedTempFile> {
    let folder = folder_of(path);
    let create = |scratch: &Path| File::create_new(scratch);
    tempfile::Builder::new().prefix(SCRATCH).make_in(folder, create).map_err(|error| unwritable(folder, &error))
}

/// As [`scratch_beside`], for a folder.
pub fn scratch_folder_beside(path: &Path) -> Result<TempDir> {
    let folder = folder_of(path);
    tempfile::Builder::new().prefix(SCRATCH).tempdir_in(folder).map_err(|error| unwritable(folder, &error))
}

fn unwritable(folder: &Path, error: &io::Error) -> Fault {
    let fault = match error.kind() {
        // Windows' Controlled Folder Access says of a folder that it guards that there is no such thing.
        ErrorKind::NotFound if folder.is_dir() => explain(folder, &ErrorKind::PermissionDenied.into()),
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory => {
            Fault::new("a file is in the way of this folder. Use another folder.").at(folder.display())
        }
        _ => explain(folder, error),
    };
    fault.with_remedy(Some(Remedy::AnotherFolder(folder.to_owned())))
}

/// Puts a finished scratch file in place of whatever is at `path`.
pub fn keep_over(scratch: NamedTempFile, path: &Path) -> Result<()> {
    sync(scratch.as_file()).map_err(|error| explain(path, &error))?;
    rename(&scratch.into_temp_path(), path).map_err(|error| unreplaced(path, &error))
}

/// Puts a finished scratch file at `path`, unless something is there.
pub fn keep_new(scratch: NamedTempFile, path: &Path) -> Result<()> {
    sync(scratch.as_file()).map_err(|error| explain(path, &error))?;
    let kept = match scratch.into_temp_path().persist_noclobber(path) {
        Ok(()) => Ok(()),
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Err(failure.error),
        Err(failure) => claim_and_rename(&failure.path, path),
    };
    kept.map_err(|error| explain(path, &error))
}

/// For network shares and memory sticks that cannot rename without replacing. An empty file holds the name meanwhile.
fn claim_and_rename(from: &Path, to: &Path) -> io::Result<()> {
    File::create_new(to)?;
    let renamed = rename(from, to);
    if renamed.is_err() {
        _ = fs::remove_file(to);
    }
    renamed
}

/// Waits a little if another program has hold of either.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

fn patiently(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for pause in PAUSES {
        match attempt() {
            Err(error) if is_held(&error) => std::thread::sleep(pause),
            done => return done,
        }
    }
    attempt()
}

/// Windows denies permission to rename or replace what is open, and any folder that holds it.
fn is_held(error: &io::Error) -> bool {
    is_in_use(error) || cfg!(windows) && error.kind() == ErrorKind::PermissionDenied
}

/// What to say when [`rename`] has failed.
pub fn unreplaced(path: &Path, error: &io::Error) -> Fault {
    if !is_held(error) {
        return explain(path, error);
    }
    let cause = "this is open in another program, or is read-only, and has been left as it is. \
                 Close it in the other program, or choose another name.";
    Fault::new(cause).at(path.display())
}

/// A disk that cannot be told to sync does so in its own time.
fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if is_unsupported(&error) => Ok(()),
        done => done,
    }
}

/// Whether the disk that this file is on refuses to be told to sync.
pub fn refuses_to_sync(path: &Path) -> bool {
    File::options().write(true).open(path).and_then(|file| file.sync_data()).is_err_and(|error| is_unsupported(&error))
}

fn is_unsupported(error: &io::Error) -> bool {
    // Rust has no kind for a Mac's ENOTTY and ENOTSUP, or for Windows' INVALID_FUNCTION and NOT_SUPPORTED.
    let codes: &[i32] = match std::env::consts::OS {
        "macos" => &[25, 45],
        "windows" => &[1, 50],
        _ => &[],
    };
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_outwaits_a_scanner_but_not_another_fault() {
        let mut answers = vec![Ok(()), Err(ErrorKind::ResourceBusy), Err(ErrorKind::ResourceBusy)];
        assert!(patiently(|| answers.pop().unwrap().map_err(io::Error::from)).is_ok());
        let mut answers = vec![Ok(()), Err(ErrorKind::StorageFull)];
        assert!(patiently(|| answers.pop().unwrap().map_err(io::Error::from)).is_err());
    }

    #[test]
    fn a_plain_rename_still_never_replaces() {
        let folder = tempfile::tempdir().unwrap();
        let [new, old, free] = ["new", "old", "free"].map(|name| folder.path().join(name));
        fs::write(&new, "new").unwrap();
        fs::write(&old, "old").unwrap();
        assert_eq!(claim_and_rename(&new, &old).unwrap_err().kind(), ErrorKind::AlreadyExists);
        claim_and_rename(&new, &free).unwrap();
        assert_eq!([old, free].map(|path| fs::read_to_string(path).unwrap()), ["old", "new"]);
        assert!(claim_and_rename(&new, &folder.path().join("other")).is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "no empty file is left holding a name");
    }

    #[test]
    fn a_guarded_folder_is_not_called_missing() {
        let folder = tempfile::tempdir().unwrap();
        let fault = unwritable(folder.path(), &ErrorKind::NotFound.into());
        assert!(fault.to_string().contains("permission was denied"), "{fault}");
        assert_eq!(fault.remedy(), Some(&Remedy::AnotherFolder(folder.path().to_owned())));
    }
}
