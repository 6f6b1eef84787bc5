//! Secrets that an earlier format stored as part of a source's address, and their copies.

use super::Db;
use super::column::Json;
use crate::base::http::secrets::{LEFT_OUT, secret_parameters};
use crate::base::{Result, SourceId};
use crate::domain::SourceSpec;
use crate::text::escape_markdown;

/// Each table, and its column that may have an address in it.
const COPIES: [(&str, &str); 14] = [
    ("body", "url"),
    ("item", "key"),
    ("item", "link"),
    ("evidence", "context"),
    ("run", "outcomes"),
    ("brief", "findings"),
    ("entry", "title"),
    ("entry", "body"),
    ("digest", "content"),
    ("report", "content"),
    ("draft", "title"),
    ("draft", "payload"),
    ("audit_payload", "payload"),
    ("checkpoint", "text"),
];

impl Db<'_> {
    pub fn has_exposed_secrets(&self) -> Result<bool> {
        self.value("SELECT has_exposed_secrets FROM app", [])
    }

    pub fn set_exposed_secrets(&self, has_any: bool) -> Result<()> {
        self.run("UPDATE app SET has_exposed_secrets = ?", [has_any])
    }

    /// Gives the source its `spec`, and blanks the secrets of `url` wherever they stand.
    pub fn blank_secrets(&self, source: SourceId, url: &str, spec: &SourceSpec) -> Result<()> {
        self.run("UPDATE source SET spec = ? WHERE id = ?", (Json(spec), source))?;
        for (name, value) in secret_parameters(url) {
            let (secret, blank) = (format!("{name}={value}"), format!("{name}={LEFT_OUT}"));
            let sql = "UPDATE source SET name = replace(name, ?1, ?2), spec = replace(spec, ?1, ?2) WHERE id = ?3";
            self.run(sql, (&secret, &blank, source))?;
            // A draft's Markdown is a string in JSON.
            let escaped = escape_markdown(&secret);
            for secret in [escaped.replace('\\', r"\\"), escaped, secret] {
                for (table, column) in COPIES {
                    let sql = format!(
                        "UPDATE {table} SET {column} = replace({column}, ?1, ?2) WHERE instr({column}, ?1)"
                    );
                    self.run(&sql, (&secret, &blank))?;
                }
            }
        }
        Ok(())
    }
}
