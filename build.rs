//! The embedded folders are read at compile time, and Cargo would not otherwise notice a new file in them.

fn main() {
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=campaigns");
}
