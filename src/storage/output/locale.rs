//! The paper that is sold where the player lives.

use crate::present::pages::Paper;

const LETTER_REGIONS: [&str; 18] =
    ["AS", "BZ", "CA", "CL", "CO", "CR", "GT", "GU", "MP", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE", "VI"];

/// For a player who has not chosen one.
pub fn local_paper() -> Paper {
    // Windows and macOS have a setting of their own, and there LANG is only a terminal's guess.
    let has_own_setting = cfg!(any(windows, target_os = "macos"));
    let variables: &[&str] = if has_own_setting { &["LC_ALL", "LC_PAPER"] } else { &["LC_ALL", "LC_PAPER", "LANG"] };
    let set = variables.iter().filter_map(|name| std::env::var(name).ok()).find(|locale| !locale.is_empty());
    paper_of(&set.or_else(sys_locale::get_locale).unwrap_or_default())
}

/// The locale is as POSIX writes it, `es_MX.UTF-8`, or as BCP 47 does, `zh-Hans-US`.
fn paper_of(locale: &str) -> Paper {
    let name = locale.split(['.', '@']).next().unwrap_or(locale);
    // A single letter starts the extensions.
    let region = name.split(['_', '-']).skip(1).take_while(|part| part.len() > 1).find(|part| part.len() == 2);
    match region {
        Some(region) if LETTER_REGIONS.contains(&region.to_ascii_uppercase().as_str()) => Paper::Letter,
        _ => Paper::A4,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_region_decides_and_not_the_language() {
        for locale in ["en_US.UTF-8", "fr-CA", "es_MX", "fil-PH", "zh-Hans-US", "en_US@euro", "en-us"] {
            assert_eq!(paper_of(locale), Paper::Letter, "{locale}");
        }
        for locale in ["en_GB.UTF-8", "es-ES", "ca_ES@valencia", "ca", "en", "th-u-ca-buddhist", "C.UTF-8", ""] {
            assert_eq!(paper_of(locale), Paper::A4, "{locale}");
        }
    }
}
