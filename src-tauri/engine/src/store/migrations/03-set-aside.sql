-- An item's text outside its content, as a JSON list.
ALTER TABLE version ADD margins TEXT NOT NULL DEFAULT '[]';

-- An entry that has rolled out of its feed stays in the snapshot.
ALTER TABLE item ADD is_listed INTEGER NOT NULL DEFAULT 1;

-- An entry's date and a hash of its title tell it from another with the same link.
ALTER TABLE item ADD headline INTEGER;
ALTER TABLE item ADD published TEXT;

-- Until now this region had fields that are content, only technical.
UPDATE evidence SET region = 'content' WHERE region = 'bookkeeping';

-- A difference that was not news. `place` is null where the user's word would change nothing.
CREATE TABLE set_aside (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source_id INTEGER NOT NULL REFERENCES source ON DELETE CASCADE,
    run_id INTEGER NOT NULL,
    at TEXT NOT NULL,
    reason TEXT NOT NULL,
    item TEXT NOT NULL,
    context TEXT NOT NULL,
    was TEXT,
    now TEXT,
    place INTEGER,
    place_name TEXT
) STRICT;
CREATE INDEX set_aside_by_run ON set_aside (source_id, run_id);

-- How many differences a run set aside in a source, including those beyond the bound on rows.
CREATE TABLE set_aside_count (
    source_id INTEGER NOT NULL REFERENCES source ON DELETE CASCADE,
    run_id INTEGER NOT NULL,
    at TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (source_id, run_id)
) STRICT, WITHOUT ROWID;

-- The user's word on a place: it is content, or all that changes there is set aside.
CREATE TABLE place (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source_id INTEGER NOT NULL REFERENCES source ON DELETE CASCADE,
    key INTEGER NOT NULL,
    name TEXT NOT NULL,
    matters INTEGER NOT NULL,
    since TEXT NOT NULL,
    UNIQUE (source_id, key)
) STRICT;
