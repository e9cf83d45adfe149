#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = adjutant::internals::fuzz_amount_or_condition(bytes);
});
