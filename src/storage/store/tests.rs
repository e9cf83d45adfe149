use super::*;
use crate::engine::campaign::Turn;
use crate::engine::play::{Milestone, TurnEnd};
use crate::engine::view::KeptTexts;

fn snapshot(campaign: &str) -> Snapshot {
    let texts = KeptTexts { design: "a".into(), rules: "b".into(), battlefields: "c".into() };
    Snapshot { texts, campaign: campaign.to_owned(), battle: None }
}

/// A war at its start, from which a what-if can be played.
fn begun(folder: &Path) -> Store {
    let milestone = Milestone { turn: Turn(0), date: Default::default(), strengths: Vec::new() };
    let turn_ends = vec![TurnEnd { milestone, position: "start".to_owned(), told: 0, battles: 0 }];
    let record = StepRecord { turn_ends, ..StepRecord::default() };
    Store::create(&folder.join("war.adjutant"), Seed(1), snapshot("start"), &record).unwrap()
}

#[test]
fn a_step_that_another_program_undid_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let mut ours = begun(folder.path());
    let mut theirs = Store::open(ours.path()).unwrap();
    theirs.append("[]", snapshot("theirs"), &StepRecord::default()).unwrap();
    theirs.move_head(0, |_| Ok(())).unwrap();
    ours.append("[]", snapshot("ours"), &StepRecord::default()).unwrap();
    ours.append("[]", snapshot("ours again"), &StepRecord::default()).unwrap();
    assert_eq!(ours.branches().unwrap().len(), 2);
    assert_eq!(ours.switch_to(BranchId(2), |snapshot| Ok(snapshot.campaign.clone())).unwrap(), "theirs");
}

#[test]
fn asking_for_a_deleted_photograph_does_not_stop_the_saving() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = begun(folder.path());
    assert!(store.photograph(NoteId(1)).is_err());
    store.append("[]", snapshot("next"), &StepRecord::default()).unwrap();
}

#[test]
fn a_what_if_after_a_rescue_has_no_notes_of_one_that_was_left_behind() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = begun(folder.path());
    store.fork(Turn(0), "Old", |_| Ok(())).unwrap();
    store.add_notes(Subject::Turn(Turn(1)), None, &[("Of the old what-if".to_owned(), None)]).unwrap();
    store.switch_to(BranchId(1), |_| Ok(())).unwrap();
    let path = folder.path().join("rescued.adjutant");
    Salvage::of(store.path(), &path, |_| Ok(())).unwrap().unwrap().save(&path).unwrap();
    let mut rescued = Store::open(&path).unwrap();
    rescued.fork(Turn(0), "New", |_| Ok(())).unwrap();
    assert!(rescued.notes().unwrap().is_empty());
}

#[test]
fn a_step_is_synced_as_far_as_sqlite_can() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = begun(folder.path());
    store.append("[]", snapshot("next"), &StepRecord::default()).unwrap();
    let pragma = |name| store.connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0)).unwrap();
    const EXTRA: i32 = 3;
    assert_eq!((pragma("synchronous"), pragma("fullfsync")), (EXTRA, 1));
}

#[test]
fn every_table_is_sealed() {
    let folder = tempfile::tempdir().unwrap();
    let store = begun(folder.path());
    let tables = "SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('seals', 'sqlite_sequence')";
    let count: u32 = store.connection.query_row(tables, [], |row| row.get(0)).unwrap();
    assert_eq!(count as usize, seals::SealedTable::ALL.len());
}
