//! What Cargo must be told: the embedded folders to watch, and the size of the stack on Windows.

fn main() {
    // Windows gives the main thread 1 MB of stack, which an unoptimised build overruns. Other systems give 8.
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.ends_with("windows-msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    } else if target.ends_with("windows-gnu") {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,8388608");
    }
    // It would not otherwise notice a new file in them.
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=campaigns");
    println!("cargo::rerun-if-changed=docs/guide");
}
