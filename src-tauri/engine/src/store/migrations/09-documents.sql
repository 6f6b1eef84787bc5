-- The pages or rows of an item's text, and the one that a quote stands on.
ALTER TABLE version ADD COLUMN landmarks TEXT NOT NULL DEFAULT '[]';
ALTER TABLE evidence ADD COLUMN locus TEXT;

-- The pages of a site that have been found.
CREATE TABLE site_page (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES source ON DELETE CASCADE,
    url TEXT NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (source_id, url)
) STRICT;

-- What each last answered, compressed. It is apart so that a visit does not rewrite it.
CREATE TABLE site_body (
    page_id INTEGER PRIMARY KEY REFERENCES site_page ON DELETE CASCADE,
    content_type TEXT,
    bytes BLOB NOT NULL
) STRICT;
