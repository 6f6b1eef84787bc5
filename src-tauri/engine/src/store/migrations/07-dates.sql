-- Something that is to happen on a date. It keeps its id when that date moves.
CREATE TABLE event (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    watch_id INTEGER NOT NULL REFERENCES watch ON DELETE CASCADE,
    key INTEGER NOT NULL, -- tells it from an event with its id in another data folder
    is_wanted INTEGER -- the user has turned its reminders on or off
) STRICT;
CREATE INDEX event_by_watch ON event (watch_id);

-- An event's date in one statement. Days are local. It stays when its claim ends, so that a later
-- statement finds the event again.
CREATE TABLE mention (
    evidence_id INTEGER NOT NULL REFERENCES evidence ON DELETE CASCADE,
    day TEXT NOT NULL,
    last TEXT NOT NULL,
    watch_id INTEGER NOT NULL, -- the event's
    event_id INTEGER NOT NULL,
    moves INTEGER NOT NULL, -- how many times the event had been moved by then
    precision TEXT NOT NULL,
    written TEXT NOT NULL,
    PRIMARY KEY (evidence_id, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX mention_by_day ON mention (watch_id, day);

-- The latest reminder of an event on a day, by how many days ahead it was due.
CREATE TABLE reminder (
    event_id INTEGER NOT NULL REFERENCES event ON DELETE CASCADE,
    day TEXT NOT NULL,
    ahead INTEGER NOT NULL,
    PRIMARY KEY (event_id, day)
) STRICT, WITHOUT ROWID;

-- A hash of the circumstances in which the watch's reminders were last looked over. It is null
-- once its dates have changed.
ALTER TABLE watch ADD reminded_in INTEGER;

-- The evidence whose dates are still to be read.
CREATE TABLE undated (
    evidence_id INTEGER PRIMARY KEY REFERENCES evidence ON DELETE CASCADE
) STRICT;
INSERT INTO undated SELECT id FROM evidence WHERE until IS NULL;

-- The user or a model may find long after a claim was read that it moves another one's date.
CREATE TRIGGER claim_moves_dates AFTER UPDATE OF state ON claim
WHEN EXISTS (SELECT 1 FROM evidence e JOIN mention ON evidence_id = e.id WHERE claim_id = new.id)
BEGIN
    INSERT OR IGNORE INTO undated SELECT id FROM evidence WHERE claim_id = new.successor AND until IS NULL;
    UPDATE watch SET reminded_in = NULL WHERE id = new.watch_id;
END;
