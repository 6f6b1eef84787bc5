//! The pages of sites, and their bodies.

use url::Url;

use super::Db;
use super::column::{Json, json};
use crate::base::{Result, SourceId};
use crate::domain::{PackedBody, SitePage};

impl Db<'_> {
    pub fn site_pages(&self, source: SourceId) -> Result<Vec<SitePage>> {
        let sql = "SELECT state FROM site_page WHERE source_id = ? ORDER BY id";
        self.all(sql, [source], |row| json(row, "state"))
    }

    pub fn save_site_page(&self, source: SourceId, page: &SitePage) -> Result<()> {
        self.run(
            "INSERT INTO site_page (source_id, url, state) VALUES (?1, ?2, ?3)
             ON CONFLICT DO UPDATE SET state = ?3 WHERE state != ?3",
            (source, page.url.as_str(), Json(page)),
        )
    }

    pub fn forget_site_page(&self, source: SourceId, url: &Url) -> Result<()> {
        self.run("DELETE FROM site_page WHERE source_id = ? AND url = ?", (source, url.as_str()))
    }

    pub fn save_site_body(&self, source: SourceId, url: &Url, body: &PackedBody) -> Result<()> {
        self.run(
            "REPLACE INTO site_body SELECT id, ?, ? FROM site_page WHERE source_id = ? AND url = ?",
            (&body.content_type, &body.bytes, source, url.as_str()),
        )
    }

    pub fn site_body(&self, source: SourceId, url: &Url) -> Result<Option<PackedBody>> {
        self.first(
            "SELECT content_type, bytes FROM site_page JOIN site_body ON page_id = id WHERE source_id = ? AND url = ?",
            (source, url.as_str()),
            |row| Ok(PackedBody { content_type: row.get(0)?, bytes: row.get(1)? }),
        )
    }
}
