//! Reading files, with the system's errors put into plain words.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::engine::fault::{Fault, Result, refuse};

pub const MOST_BYTES: u64 = 50 << 20;
const DATABASE_HEADER: &[u8] = b"SQLite format 3\0";

pub fn explain(path: &Path, error: &io::Error) -> Fault {
    let cause = match error.kind() {
        ErrorKind::NotFound => "there is no such file or folder. Check the name.".to_owned(),
        ErrorKind::AlreadyExists => {
            "this file already exists, and has been left as it is. Choose another name.".to_owned()
        }
        ErrorKind::IsADirectory => "this is a folder. Name a file inside it.".to_owned(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "permission was denied. Use another folder.".to_owned()
        }
        ErrorKind::StorageFull => "the disk is full. Free some space and try again.".to_owned(),
        _ if is_in_use(error) => "another program is using this. Close it there, and try again.".to_owned(),
        _ => format!(
            "the system says “{}”. If it is on a cloud, network or plug-in drive, check that the drive is connected.",
            reason(error)
        ),
    };
    Fault::new(cause).at(path.display())
}

/// The system's own words, without its number for them.
fn reason(error: &io::Error) -> String {
    let words = error.to_string();
    words.split(" (os error").next().unwrap_or(&words).trim_end_matches('.').to_owned()
}

pub(super) fn is_in_use(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    error.kind() == ErrorKind::ResourceBusy
        || cfg!(windows) && matches!(error.raw_os_error(), Some(SHARING_VIOLATION | LOCK_VIOLATION))
}

/// Whether the file is an SQLite database, as every saved campaign is. One that cannot be read just now may be, so that
/// is a fault and not a no.
pub fn is_database(path: &Path) -> Result<bool> {
    let has_header = || -> io::Result<bool> {
        if !path.metadata()?.is_file() {
            return Ok(false);
        }
        let mut header = Vec::new();
        File::open(path)?.take(DATABASE_HEADER.len() as u64).read_to_end(&mut header)?;
        Ok(header == DATABASE_HEADER)
    };
    match has_header() {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(false),
        answer => answer.map_err(|error| explain(path, &error)),
    }
}

/// Why a file that is there cannot be read to its end, if it cannot.
pub fn why_unreadable(path: &Path) -> Option<Fault> {
    if !path.is_file() {
        return None;
    }
    let read = File::open(path).and_then(|mut file| io::copy(&mut file, &mut io::sink()));
    read.err().map(|error| explain(path, &error))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn too_large() -> Fault {
    Fault::new(format!("this is over {} MB, too large to be an army or a rule file.", MOST_BYTES >> 20))
}

/// It stops one byte past `MOST_BYTES`, which is enough to tell that a file is too large.
pub(super) fn read_capped(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| explain(path, &error))?;
    Ok(bytes)
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let bytes = read_capped(path)?;
    let name = path.display();
    if bytes.len() as u64 > MOST_BYTES {
        return Err(too_large().at(name));
    } else if bytes.starts_with(DATABASE_HEADER) {
        refuse!("{name}: this is a saved campaign or another database, not a text file.");
    }
    Ok(bytes)
}

/// Text in whatever encoding it was saved.
pub(super) fn decoded_text(bytes: &[u8]) -> Result<(String, &'static Encoding)> {
    let (text, encoding, _) = encoding_of(bytes).decode(bytes);
    if text.contains('\0') {
        refuse!("this is not a text file, or it has been damaged.");
    }
    Ok((text.trim_end_matches('\u{1a}').to_owned(), encoding))
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        _ if Encoding::for_bom(bytes).is_some() => UTF_8, // `decode` follows the mark.
        [1..=255, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, ..] => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        // A stray accent or two is too little to judge by, and is most often Western.
        _ if bytes.iter().filter(|byte| !byte.is_ascii()).count() < 3 => WINDOWS_1252,
        _ => {
            let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, chardetng::Utf8Detection::Deny)
        }
    }
}
