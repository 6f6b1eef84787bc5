//! How the engine's types are kept in columns.

use rusqlite::Row;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::domain::{
    Actor, Agency, AnalystKind, AuditEvent, Cause, ChangeKind, Channel, ClaimState, DraftState,
    EntryKind, EntryState, Importance, Origin, Outcome, Precision, RunState, Shelf,
};
use crate::text::{ItemKind, Region};

pub struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let text = serde_json::to_string(&self.0);
        text.map(ToSqlOutput::from)
            .map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let text = value.as_str_or_null()?.unwrap_or("null");
        serde_json::from_str(text).map(Self).map_err(FromSqlError::other)
    }
}

/// The JSON in a column. NULL reads as `None`.
pub fn json<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    row.get(column).map(|Json(value)| value)
}

macro_rules! by_name {
    ($($name:ty),*) => {$(
        impl ToSql for $name {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
                Ok(<&str>::from(self).into())
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                value.as_str()?.parse().map_err(FromSqlError::other)
            }
        }
    )*};
}

by_name!(
    Actor,
    Agency,
    AnalystKind,
    AuditEvent,
    Cause,
    ChangeKind,
    Channel,
    ClaimState,
    DraftState,
    EntryKind,
    EntryState,
    Importance,
    ItemKind,
    Origin,
    Outcome,
    Precision,
    Region,
    RunState,
    Shelf
);
