//! How text is packed and fingerprinted. zlib's checksum is also what reveals a damaged state.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use sha2::{Digest, Sha256};

use super::error::StoreResult;
use crate::storage::saved::Snapshot;

const MOST_UNPACKED: u64 = 64 << 20;

pub(super) fn pack(text: &str) -> StoreResult<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(2));
    encoder.write_all(text.as_bytes())?;
    Ok(encoder.finish()?)
}

pub(super) fn unpack(bytes: &[u8]) -> StoreResult<String> {
    let mut text = String::new();
    ZlibDecoder::new(bytes).take(MOST_UNPACKED).read_to_string(&mut text)?;
    Ok(text)
}

pub(super) fn hash(text: impl AsRef<[u8]>) -> Vec<u8> {
    Sha256::digest(text).to_vec()
}

/// The place and the bit which, if turned over, would give these bytes this hash.
pub(super) fn flip_that_gives(bytes: &[u8], hash: &[u8]) -> Option<(usize, u8)> {
    let mut before = Sha256::new();
    for (at, byte) in bytes.iter().enumerate() {
        for bit in (0..8).map(|place| 1 << place) {
            if before.clone().chain_update([byte ^ bit]).chain_update(&bytes[at + 1..]).finalize()[..] == *hash {
                return Some((at, bit));
            }
        }
        before.update([*byte]);
    }
    None
}

/// A hash of the whole game state.
pub fn digest(snapshot: &Snapshot) -> String {
    let states = [snapshot.campaign.as_str(), snapshot.battle.as_deref().unwrap_or_default()];
    let parts = snapshot.texts.all().map(|text| &**text).into_iter().chain(states);
    let whole = parts.fold(Sha256::new(), |hasher, part| hasher.chain_update(hash(part))).finalize();
    hex(&whole[..16])
}

pub fn digest_of(text: &str) -> String {
    hex(&Sha256::digest(text)[..16])
}

pub(super) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
