//! What the tests share.

mod folder;
mod scripts;
mod table;

use adjutant::internals::*;

pub use folder::{Folder, data, files_under, run_in};
pub use scripts::Script;
pub use table::Table;

/// How much of something a test tries: a little as a rule, and much under `cargo soak`.
pub fn amount<T>(usual: T, in_a_soak: T) -> T {
    if std::env::var_os("ADJUTANT_SOAK").is_some() { in_a_soak } else { usual }
}

/// A built-in file with some of its text replaced.
#[track_caller]
pub fn edited(kind: FileKind, id: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(Source::find(kind, id, None).unwrap().text.to_string(), |text, (old, new)| {
        assert!(text.contains(old), "{id} has no {old}");
        text.replacen(old, new, 1)
    })
}

/// Two armies, each built in or typed.
pub fn single(rules: &str, armies: [&str; 2]) -> SingleBattle {
    let rules = Rules::find(rules).unwrap();
    let [attacker, defender] = armies.map(|army| find_army(army, Some(&rules)).unwrap().army);
    SingleBattle::between(Pair::new(attacker, defender), rules, None).unwrap()
}

pub fn tally(single: &SingleBattle, runs: u64, commanders: [Commander; 2]) -> Forecast {
    single.forecast(0..runs, Pair::new(commanders[0], commanders[1]), Seed(1), &Watch::default()).unwrap()
}

/// A new country's design.
pub fn country(kind: MapKind, sides: usize, seed: u64) -> Source {
    let names = Names::read(std::path::Path::new("nowhere")).unwrap();
    Recipe::of(CampaignShape::Country, Some(kind), sides, Seed(seed)).cook(&names).unwrap()
}
