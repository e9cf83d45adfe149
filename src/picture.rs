//! A photograph or a scanned map, as a JPEG.

use std::hash::{Hash, Hasher};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    #[serde(serialize_with = "as_text", deserialize_with = "from_text")]
    pub jpeg: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

impl Picture {
    pub fn base64(&self) -> String {
        BASE64_STANDARD.encode(&self.jpeg)
    }
}

/// By a sample of its bytes, since it is asked for in every frame.
impl Hash for Picture {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.jpeg.len().hash(hasher);
        self.jpeg.iter().step_by(self.jpeg.len() / 64 + 1).for_each(|byte| byte.hash(hasher));
    }
}

fn as_text<S: Serializer>(jpeg: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&BASE64_STANDARD.encode(jpeg))
}

fn from_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}
