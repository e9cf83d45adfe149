//! A photograph or a scanned map, as a JPEG.

use std::hash::{Hash, Hasher};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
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
