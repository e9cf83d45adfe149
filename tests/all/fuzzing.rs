//! Seeded mutations of good files. A reader may refuse them, but a panic fails the test.

use adjutant::internals::*;

use crate::support::{amount, data};

const AWKWARD: [&str; 16] =
    ["0", "1", "255", "256", "-1", "65535", "4294967295", "1e99", "nan", "\"\"", "[]", "é", "\n", ",", "=", "\""];

/// Numbers and whole lines are what a slip of the pen changes.
fn mutated(text: &str, roller: &mut Roller) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    for _ in 0..=roller.below(3) {
        let (index, other) = (roller.below(lines.len()), roller.below(lines.len()));
        let starts: Vec<usize> =
            lines[index].char_indices().filter(|(_, letter)| letter.is_ascii_digit()).map(|(at, _)| at).collect();
        match (roller.below(5), roller.pick(&starts)) {
            (0..=2, Some(at)) => lines[index].replace_range(at..=at, roller.pick(&AWKWARD).unwrap()),
            (0 | 1, None) => lines[index].clear(),
            (2, None) => lines[index].push_str(roller.pick(&AWKWARD).unwrap()),
            _ => lines.swap(index, other),
        }
    }
    lines.join("\n")
}

/// How many were accepted, and how many refused.
fn fuzz(seeds: impl Iterator<Item = String>, each: usize, reader: impl Fn(&[u8]) -> bool) -> [usize; 2] {
    let (mut roller, mut counts) = (Roller::new(Seed(11), Purpose::Dice, 0), [0; 2]);
    for text in seeds {
        (0..each).for_each(|_| counts[usize::from(!reader(mutated(&text, &mut roller).as_bytes()))] += 1);
    }
    counts
}

fn built_in(kind: FileKind) -> impl Iterator<Item = String> {
    listings(kind).into_iter().map(move |listed| Source::find(kind, listed.id, None).unwrap().text.to_string())
}

/// Mutations that were all refused, or all accepted, would have tried only half of a reader.
#[track_caller]
fn assert_both_ways([accepted, refused]: [usize; 2]) {
    assert!(accepted.min(refused) * 50 > accepted + refused, "{accepted} accepted, {refused} refused");
}

#[test]
fn mangled_rule_and_campaign_files_are_refused_or_work() {
    assert_both_ways(fuzz(built_in(FileKind::Rules), amount(10, 60), |bytes| fuzz_rule_file(bytes).is_ok()));
    assert_both_ways(fuzz(built_in(FileKind::Campaigns), amount(10, 60), |bytes| fuzz_campaign_file(bytes).is_ok()));
}

#[test]
fn mangled_lists_and_rosters_are_refused_or_work() {
    let roster = std::fs::read_to_string(data("armies/written/scribe-a.ros")).unwrap();
    let lists = crate::lists::in_many_hands().into_iter().map(|[_, _, text, _]| text);
    let seeds = lists.chain(std::iter::repeat_n(roster, 30));
    assert_both_ways(fuzz(seeds, amount(1, 200), |bytes| fuzz_written_list(bytes).is_ok()));
}

#[test]
fn mangled_tables_and_unit_descriptions_are_refused_or_work() {
    let tables = ["division.csv", "powder.csv"].map(|name| std::fs::read_to_string(data("armies").join(name)).unwrap());
    assert_both_ways(fuzz(tables.into_iter(), amount(12, 150), |bytes| fuzz_army_table(bytes).is_ok()));
    let lines = [
        "3 elite infantry, 1st Guard: 2 cavalry",
        "infantry,sp=1,mod=2|infantry,sp=2",
        "3 elite infantry sp=2, Guard: cavalry melee=6 save=4+",
        "infantry,sp=1,mod=2,range=1|infantry,figures=12,bases=3,general=2",
    ];
    let lines = lines.map(str::to_owned).into_iter();
    assert_both_ways(fuzz(lines, amount(40, 300), |bytes| fuzz_unit_description(bytes).is_ok()));
}

#[test]
fn mangled_amounts_and_conditions_are_refused_or_read_back_the_same() {
    let seeds =
        ["2 * towns + D6", "3 * 2D6 / 4 - enemy.gold/2", "not D6 + general.skill >= 7", "lost / 3 < 10 * D10 + 1"];
    assert_both_ways(fuzz(seeds.map(str::to_owned).into_iter(), amount(500, 50_000), |bytes| {
        fuzz_amount_or_condition(bytes).is_ok()
    }));
}
