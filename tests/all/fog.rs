//! Fog of war, and that the computer never sees what is hidden from it.

use std::sync::Arc;

use adjutant::internals::*;

use crate::support::Table;

#[test]
fn a_unit_shows_only_its_arm_until_it_moves_or_fights_and_a_blank_vanishes() {
    let mut table = Table::on_screen(
        "portable-3x3+fog",
        "3x3",
        "",
        "artillery@b3, artillery@a3, artillery@c3",
        "elite infantry@a1, cavalry@b1, machine-gun@c1",
    );
    table.play("unit:8 to:a1 done done done 3 1 unit:1");
    assert_eq!(table.offered("fire"), "fire:a1-foot fire:a1-foot-2 fire:b1-horse fire:c1-guns");
    let shown =
        table.folder.json("next book.adjutant").to_string() + &table.folder.json("log book.adjutant").to_string();
    assert!(
        ["infantry", "cavalry", "machine", "Blank deployed"].iter().all(|secret| !shown.contains(secret)),
        "{shown}"
    );
    assert_eq!(table.play("fire:b1-horse 1 unit:2").offered("fire:5"), "fire:5");
    let blank = table.fighting().target_id(UnitIx(7));
    table.play(&format!("fire:{blank} unit:3")).asks("Pick a move or a target");
    assert_eq!((table.place_of(8).as_str(), table.place_of(4).as_str()), ("gone", "A1"));
}

/// Plays a battle, and at each of the attacker's choices asks again in a world whose hidden defenders are otherwise.
fn assert_blind(rules: &str, armies: [&str; 2], changed: &str) {
    let rules = Rules::find(rules).unwrap();
    let mut compared = 0;
    for seed in (0..6).map(Seed) {
        let battle = |defender: &str| {
            let army = |name, line| Army::of(name, parse_line(line, &rules.set).unwrap());
            let single =
                SingleBattle::between(Pair::new(army("Blue", armies[0]), army("Red", defender)), rules.clone(), None)
                    .unwrap();
            single.scenario.engagement(single.ground(seed, 0).unwrap())
        };
        let (real, other) = (battle(armies[1]), battle(changed));
        let battle = Battle::new(rules.set.clone(), Arc::new(real.clone()), Venue::Board).unwrap();
        let (mut state, mut luck) = (battle.start(&mut Vec::new()), Luck::new(seed, 0));
        loop {
            let side = match battle.need(&state) {
                Need::Nothing => break,
                Need::Throw(_, die) => {
                    battle.throw(&mut state, luck.dice.throw(die), &mut Vec::new());
                    continue;
                }
                Need::Choice(side) => side,
            };
            let unused = luck.computer.clone();
            let choice = Commander::Quick.choose(&battle, &state, &battle.legal(&state), &mut luck.computer);
            let veiled: Vec<UnitIx> =
                battle.present(&state, Role::Defender).filter(|&unit| state[unit].veil != Veil::Seen).collect();
            if side == Role::Attacker && !veiled.is_empty() {
                let (mut engagement, mut world) = (real.clone(), state.clone());
                for &unit in veiled.iter().filter(|&&unit| !real.is_blank(unit)) {
                    engagement.forces.defender.units[unit.index() - real.forces.attacker.units.len()] =
                        other.unit(unit).clone();
                    world[unit].remains = Remains::left(other.unit(unit).strength);
                }
                // A blank and a real unit that look alike change places as well.
                let (first, last) = (veiled[0], veiled[veiled.len() - 1]);
                if battle.guise(&state, first) == battle.guise(&state, last) {
                    (world[first].at, world[last].at) = (state[last].at, state[first].at);

                    (world[first].facing, world[last].facing) = (state[last].facing, state[first].facing);
                }
                let twin = Battle::new(rules.set.clone(), Arc::new(engagement), Venue::Board).unwrap();
                twin.recount(&mut world);
                let by_place = |choice, state: &BattleState| match choice {
                    Choice::Fire(target) => (Choice::Fire(UnitIx(0)), state[target].at),
                    Choice::Attack(target) => (Choice::Attack(UnitIx(0)), state[target].at),
                    other => (other, None),
                };
                let again = Commander::Quick.choose(&twin, &world, &twin.legal(&world), &mut unused.clone());
                assert_eq!(by_place(again, &world), by_place(choice, &state), "{seed:?}, {:?}", state.phase);
                compared += 1;
            }
            battle.choose(&mut state, choice, &mut Vec::new());
        }
    }
    assert!(compared > 50, "{compared}");
}

#[test]
fn changing_a_masked_unit_never_changes_the_enemy_computers_choice() {
    let blue = "4 infantry, 2 cavalry, artillery, general";
    assert_blind(
        "portable+fog",
        [blue, "4 infantry, cavalry, artillery"],
        "2 elite infantry sp=6, 2 supply, poor cavalry, machine gun",
    );
    assert_blind(
        "portable-3x3+fog",
        [blue, "4 infantry, cavalry, artillery"],
        "4 supply sp=1, elite cavalry, machine gun",
    );
}

#[test]
fn changing_a_hidden_unit_never_changes_the_enemy_computers_choice() {
    assert_blind("chaco", ["4 bolivians, mg, artillery, air", "5 paraguayans"], "2 mg, 2 convoys sp=1, cavalry");
}
