//! How our own types lie in a column.

use rusqlite::Result;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::community::{Secret, Username};
use crate::session::{KeyId, PlayerId, Slug, Timestamp, TokenHash};
use crate::store::codec;

macro_rules! stored_as_its_field {
    ($($name:ident),*) => {$(
        impl ToSql for $name {
            fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
                self.0.to_sql()
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                FromSql::column_result(value).map(Self)
            }
        }
    )*};
}

stored_as_its_field!(KeyId, PlayerId, Secret, Timestamp, TokenHash, Username);

impl ToSql for Slug {
    fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
        self.as_str().to_sql()
    }
}

impl FromSql for Slug {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        value.as_str()?.parse().map_err(|why: &str| FromSqlError::Other(why.into()))
    }
}

/// In the same versioned JSON as events.
pub struct Json<T>(pub T);

impl<T: Serialize + Clone> ToSql for Json<&T> {
    fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
        Ok(codec::encode(self.0).into())
    }
}

impl<T: DeserializeOwned + Clone> FromSql for Json<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        codec::decode(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

impl super::Row {
    pub(super) fn json<T: DeserializeOwned + Clone>(&mut self) -> crate::store::StoreResult<T> {
        self.take().map(|Json(value)| value)
    }
}
