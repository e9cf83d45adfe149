//! The time, which the engine is told and never asks.

use chrono::{NaiveDate, NaiveDateTime};

pub fn now() -> NaiveDateTime {
    chrono::Local::now().naive_local()
}

pub fn today() -> NaiveDate {
    now().date()
}
