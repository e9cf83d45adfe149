//! A faulty file is refused with its line, the cause and the likely fix.

use adjutant::internals::*;

use crate::support::{Folder, edited};

#[test]
fn each_fault_is_named_on_its_own_line() {
    let faults = [
        (FileKind::Rules, "portable-3x3", "stacking = 2", "stakcing = 2", "Did you mean \"stacking\"?"),
        (FileKind::Rules, "portable-3x3", "move = 2", "moove = 2", "Did you mean \"move\"?"),
        (FileKind::Rules, "portable-3x3", "stacking = 2", "stacking = 0", "from 1 to 4"),
        (FileKind::Rules, "portable-3x3", "range = 3", "range = \"far\"", "whole number"),
        (FileKind::Rules, "portable-3x3", "enemy = [\"uphill\"]", "enemy = [\"uphil\"]", "Did you mean \"uphill\"?"),
        (FileKind::Rules, "portable-3x3", "method = \"settle\"", "method = \"setle\"", "Did you mean \"settle\"?"),
        (FileKind::Rules, "portable-3x3", "average = 3, poor = 4", "average = 3", "no number for \"poor\""),
        (FileKind::Rules, "dominion", "format = 1", "format = 2", "newer"),
        (FileKind::Rules, "dominion", "name = \"Dominion\"", "name = \"Dominion", "quotes"),
        (FileKind::Campaigns, "hare-and-hounds", "[\"NW\", \"C\"]", "[\"NW\", \"Q\"]", "\"Q\" is not a place"),
        (
            FileKind::Campaigns,
            "hare-and-hounds",
            "\"Marines\", type = \"infantry\"",
            "\"Marines\", type = \"infantery\"",
            "Did you mean \"infantry\"?",
        ),
        (
            FileKind::Campaigns,
            "hare-and-hounds",
            "terrain = \"two-d10\"",
            "terrain = \"two-d20\"",
            "Did you mean \"two-d10\"?",
        ),
        (FileKind::Campaigns, "hare-and-hounds", "colour = \"#A8322A\"", "colour = \"red\"", "not a colour"),
        (FileKind::Campaigns, "franco-prussian-1810", "place = \"K5\"", "place = \"A1\"", "square of land"),
        (FileKind::Campaigns, "franco-prussian-1810", "\"~ ~ ~ . ~", "\"~ ~ ~ x ~", "\"x\" is not a square"),
        (
            FileKind::Campaigns,
            "franco-prussian-1810",
            "red = \"france\"",
            "red = \"frnace\"",
            "Did you mean \"france\"?",
        ),
        (FileKind::Campaigns, "franco-prussian-1810", "queen = 3", "qeen = 3", "Did you mean \"queen\"?"),
        (FileKind::Campaigns, "franco-prussian-1810", "{ sickness", "{ sicknes", "Did you mean \"sickness\"?"),
        (
            FileKind::Campaigns,
            "franco-prussian-1810-chain",
            "france = \"erfurt\"",
            "france = \"erfrut\"",
            "Did you mean \"erfurt\"?",
        ),
        (
            FileKind::Campaigns,
            "franco-prussian-1810-chain",
            "\"france\", \"2nd Division",
            "\"france\", \"2nd Divison",
            "Did you mean \"2nd Division\"?",
        ),
        (FileKind::Campaigns, "chaco-war", "scenario = \"nanawa\"", "scenario = \"nanwa\"", "Did you mean \"nanawa\"?"),
        (FileKind::Campaigns, "snakes-and-ladders", "from = 3, to = 15", "from = 3, to = 45", "from 1 to 35"),
        (FileKind::Campaigns, "hoplite", "431-04-01 BC", "0-04-01 BC", "no year 0"),
        (FileKind::Campaigns, "hoplite", "\"athens\", \"naxos\"", "\"athens\", \"naxxos\"", "Did you mean \"naxos\"?"),
        (FileKind::Scenarios, "agincourt", "quality = \"elite\"", "quality = \"elit\"", "Did you mean \"elite\"?"),
        (FileKind::Rules, "portable", "copies = 2", "copeis = 2", "Did you mean \"copies\"?"),
        (
            FileKind::Rules,
            "colonial-1880",
            "\"regular-infantry\", \"run-up\"",
            "\"regular-infantry\", \"runup\"",
            "Did you mean \"run-up\"?",
        ),
        (FileKind::Rules, "chaco", "\"battered\"", "\"batered\"", "Did you mean \"battered\"?"),
        (FileKind::Rules, "operational", "conscript = 2, elite", "conscrip = 2, elite", "Did you mean \"conscript\"?"),
        (FileKind::Rules, "powder-grid", "melee = 6", "mele = 6", "Did you mean \"melee\"?"),
        (FileKind::Scenarios, "nanawa", "fort  fort", "frot  fort", "Did you mean \"fort\"?"),
        (FileKind::Scenarios, "nanawa", "\"B2-D2\"", "\"B2-G2\"", "from A1 to E5"),
        (FileKind::Scenarios, "nanawa", "at = \"D2\"", "at = \"C2\"", "C2 is already full"),
        (FileKind::Scenarios, "nanawa", "count = 4", "cuont = 4", "Did you mean \"count\"?"),
        (FileKind::Scenarios, "jungle-convoy", "destroys = 2", "destroy = 2", "Did you mean \"destroys\"?"),
        (FileKind::Scenarios, "jungle-convoy", "rules = \"chaco\"", "rules = \"chaco+fig\"", "Did you mean \"fog\"?"),
        (FileKind::Terrain, "scatter", "on = [5]", "on = [25]", "from 1 to 20"),
    ];
    for (kind, id, old, new, cause) in faults {
        let (folder, sound) = (Folder::new(), edited(kind, id, &[]));
        let line = sound[..sound.find(old).unwrap()].matches('\n').count() + 1;
        folder.write("mine.toml", edited(kind, id, &[(old, new)]));
        folder.refused("check mine.toml", &[&format!("mine.toml, line {line}:"), cause]);
    }
}

#[test]
fn a_faulty_design_starts_no_campaign() {
    let folder = Folder::new();
    folder.write(
        "mine.toml",
        edited(
            FileKind::Campaigns,
            "hare-and-hounds",
            &[(", rank = \"capital\"", ""), ("place = \"SW\"", "place = \"NW\"")],
        ),
    );
    folder.refused("new mine.toml w", &["Valmont has no capital", "I Corps already starts there"]);
    assert_eq!(folder.names(), ["mine.toml"]);
}

#[test]
fn a_rule_file_saved_by_notepad_reads_the_same() {
    let (folder, text) = (Folder::new(), edited(FileKind::Rules, "dominion", &[]).replace('\n', "\r\n"));
    folder.write("marked.toml", format!("\u{feff}{text}"));
    folder.write("ansi.toml", encoding_rs::WINDOWS_1252.encode(&text).0);
    folder.write("wide.toml", format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for name in ["marked.toml", "ansi.toml", "wide.toml"] {
        assert_eq!(
            *Rules::find(folder.path(name).to_str().unwrap()).unwrap().source.text,
            text.replace('\r', ""),
            "{name}"
        );
    }
}
