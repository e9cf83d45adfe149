//! Every reader is given every input, so that one corpus serves all four.
#![no_main]

use adjutant::internals::{fuzz_army_table, fuzz_campaign_file, fuzz_rule_file, fuzz_unit_description};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for reader in [fuzz_army_table, fuzz_unit_description, fuzz_rule_file, fuzz_campaign_file] {
        _ = reader(bytes);
    }
});
