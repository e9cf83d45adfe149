//! Campaigns in which each result picks the next battle.

use adjutant::internals::BattleResult::{Attacker, Defender, Draw};

use crate::support::Table;

#[test]
fn the_1810_chain_allows_the_path_that_cordery_took() {
    let mut table = Table::campaign("franco-prussian-1810-chain", &[], None);
    table
        .asks("Southern Frontier. France’s 2nd Division will attack Prussia’s 2nd Division")
        .report(Defender, [6, 3])
        .allot();
    table.asks("Northern Frontier. France’s Imperial Guard will attack Prussia’s Guard Division");
    assert_eq!(table.session.view().dateline(), "Turn 2 · Tuesday 13 March 1810");
    table.report(Attacker, [1, 8]).allot().asks("France’s 1st Division will attack Prussia’s 1st Division");
    assert_eq!(table.session.view().dateline(), "Turn 2 · Tuesday 13 March 1810");
    table
        .report(Attacker, [4, 10])
        .allot()
        .asks("Leipzig Gap. France’s 2nd Division will attack Prussia’s 3rd Division");
    assert_eq!(table.session.view().engagement().unwrap().forces.attacker.strength().0, 18 - 6 + 2 + 2);
    table
        .report(Attacker, [2, 9])
        .allot()
        .asks("Pursuit of the 3rd Division. France’s 4th Division will attack Prussia’s 3rd Division");
    assert_eq!(table.session.view().engagement().unwrap().forces.defender.strength().0, 18 - 9 + 3);
    table.report(Attacker, [0, 3]).allot().asks("before Berlin").report(Attacker, [0, 3]).asks("France has won");
}

#[test]
fn another_path_leads_to_paris_and_a_draw_goes_the_defenders_way() {
    let mut table = Table::campaign("franco-prussian-1810-chain", &[], None);
    table.report(Draw, [0, 0]).report(Defender, [0, 0]).report(Defender, [0, 0]).asks("Battle of Nancy");
    table.report(Attacker, [0, 0]).asks("before Paris").report(Attacker, [0, 0]).asks("Prussia has won");
}

#[test]
fn the_chaco_war_fights_its_three_scenarios_with_the_survivors() {
    let mut table = Table::campaign("chaco-war", &[], None);
    assert!(table.session.view().dateline().ends_with("September 1932"));
    let rifles = |table: &Table| {
        let engagement = table.session.view().engagement().unwrap();
        engagement
            .forces
            .attacker
            .units
            .iter()
            .filter(|unit| unit.name.starts_with("Rifles"))
            .map(|unit| unit.strength.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(rifles(table.asks("Boquerón")), [4, 4, 4]);
    assert_eq!(rifles(table.report(Attacker, [6, 0]).play("allot:3 allot:3").asks("Convoy Forward")), [4, 4]);
    assert_eq!(rifles(table.report(Defender, [0, 0]).allot().asks("Nanawa in July")), [2, 4, 4, 4]);
    table.report(Defender, [0, 0]).asks("Paraguay has won");
}
