#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = adjutant::internals::fuzz_written_list(bytes);
});
