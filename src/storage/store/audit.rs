//! Looking a whole file over for damage.

use rusqlite::{Connection, Row};

use super::codec;
use super::error::{StoreError, StoreResult};
use super::format::SaveFormat;
use super::seals::SealedTable;
use crate::storage::saved::{read_entry, read_facts};

/// Everything but the photographs' own bytes, so that the time does not grow with them.
pub(super) fn audit(connection: &Connection, format: SaveFormat) -> StoreResult<()> {
    format.check_schema(connection)?;
    if connection.query_row("SELECT EXISTS (SELECT * FROM pictures)", [], |row| row.get(0))? {
        let others = SealedTable::ALL.into_iter().map(|table| table.name).filter(|&name| name != "pictures");
        let seals = (format >= SaveFormat::SEALED).then_some("seals");
        others.chain(seals).chain(["sqlite_schema"]).try_for_each(|table| check_pages(connection, table))?;
    } else {
        check_pages(connection, FIRST_FAULT_IN_ALL)?;
    }
    for table in SealedTable::ALL {
        if format >= SaveFormat::SEALED {
            holds(table.is_as_sealed(connection)?)?;
        } else if table.name != "pictures" {
            check_contents(connection, table)?;
        }
    }
    if format < SaveFormat::SEALED {
        check_links(connection)?;
    }
    Ok(())
}

/// All that [`audit`] leaves out.
pub(super) fn audit_in_full(connection: &Connection, format: SaveFormat) -> StoreResult<()> {
    audit(connection, format)?;
    check_pages(connection, FIRST_FAULT_IN_ALL)?;
    SealedTable::ALL.into_iter().try_for_each(|table| check_contents(connection, table))
}

const FIRST_FAULT_IN_ALL: &str = "1";

fn holds(condition: bool) -> StoreResult<()> {
    if condition { Ok(()) } else { Err(StoreError::Damaged) }
}

fn check_pages(connection: &Connection, what: &str) -> StoreResult<()> {
    let verdict: String = connection.query_row(&format!("PRAGMA integrity_check({what})"), [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(StoreError::Broken) }
}

fn check_contents(connection: &Connection, table: SealedTable) -> StoreResult<()> {
    let mut query = connection.prepare(&format!("SELECT * FROM {}", table.name))?;
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        check_row(table, row)?;
    }
    Ok(())
}

/// What can be told of a row with no seal: that it unpacks, has its hash, and agrees with itself.
pub(super) fn check_row(table: SealedTable, row: &Row) -> StoreResult<()> {
    let bytes = |column: &str| row.get_ref(column)?.as_bytes().map_err(|_| StoreError::Damaged);
    let text = |column: &str| row.get::<_, String>(column);
    match table.name {
        "documents" | "pictures" => holds(codec::hash(bytes("body")?) == bytes("hash")?),
        "states" => codec::unpack(bytes("body")?).map(drop),
        "steps" => row.get::<_, Option<Vec<u8>>>("battle")?.map_or(Ok(()), |battle| codec::unpack(&battle).map(drop)),
        "blows" => Ok(read_facts(&codec::unpack(bytes("body")?)?).map(drop)?),
        "events" => {
            let body = text("body")?;
            let entry = read_entry(&body)?;
            let kind = format!(r#""event":{{"kind":"{}""#, text("kind")?);
            holds(entry.turn.0 == row.get::<_, u32>("turn")? && body.contains(&kind))
        }
        "turns" => {
            serde_json::from_str::<chrono::NaiveDate>(&text("date")?)?;
            Ok(serde_json::from_str::<Vec<u32>>(&text("strengths")?).map(drop)?)
        }
        "notes" | "rewrites" => Ok(text("text").map(drop)?),
        "branches" => Ok(text("name").map(drop)?),
        _ => Ok(()),
    }
}

/// Each row must refer to rows that are there, and the line must be a path from the first step.
fn check_links(connection: &Connection) -> StoreResult<()> {
    const STRAYS: &str = "SELECT EXISTS (SELECT * FROM pragma_foreign_key_check)
        OR EXISTS (SELECT * FROM steps LEFT JOIN steps AS before ON before.id = steps.parent
                   WHERE steps.depth IS NOT coalesce(before.depth + 1, 0))
        OR EXISTS (SELECT * FROM line JOIN steps ON steps.id = line.step
                   LEFT JOIN line AS before ON before.depth = line.depth - 1
                   WHERE steps.depth != line.depth OR steps.parent IS NOT before.step)";
    holds(!connection.query_row(STRAYS, [], |row| row.get::<_, bool>(0))?)
}
