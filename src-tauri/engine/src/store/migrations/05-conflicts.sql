-- The evidence before this has yet to be read against the rest of the ledger.
ALTER TABLE watch ADD unsurveyed INTEGER;

-- Two claims that disagree. It is open while it is not settled and both of them hold.
CREATE TABLE conflict (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    watch_id INTEGER NOT NULL REFERENCES watch ON DELETE CASCADE,
    older INTEGER NOT NULL,
    newer INTEGER NOT NULL,
    since TEXT NOT NULL,
    settled_at TEXT,
    kept INTEGER, -- the claim that the user said is right; null if both stand
    UNIQUE (older, newer)
) STRICT;
CREATE INDEX conflict_by_watch ON conflict (watch_id, settled_at);

-- A further claim that overturns one which has its successor already, as a body repeats its headline.
-- It counts for as long as that is the claim's successor.
CREATE TABLE seconding (
    claim_id INTEGER NOT NULL REFERENCES claim ON DELETE CASCADE,
    successor INTEGER NOT NULL,
    seconder INTEGER NOT NULL,
    PRIMARY KEY (claim_id, successor, seconder)
) STRICT, WITHOUT ROWID;
CREATE INDEX seconding_by_seconder ON seconding (seconder);

-- A correction that has ended, so that its claim held again.
CREATE TABLE restoration (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL REFERENCES watch ON DELETE CASCADE,
    claim_id INTEGER NOT NULL,
    corrected_by INTEGER,
    corrected_at TEXT NOT NULL,
    restored_at TEXT NOT NULL,
    by_user INTEGER NOT NULL, -- or else because no item made the correction any more
    undone_at TEXT
) STRICT;
CREATE INDEX restoration_by_watch ON restoration (watch_id, by_user);
CREATE INDEX restoration_by_claim ON restoration (claim_id);
CREATE INDEX restoration_by_corrector ON restoration (corrected_by);

-- Earlier formats forgot what had corrected a restored claim once that claim ended again.
INSERT INTO restoration (watch_id, claim_id, corrected_by, corrected_at, restored_at, by_user)
SELECT watch_id, id, iif(state = 'holds', successor, NULL), doubted_at, restored_at, 1
FROM claim WHERE doubted_at IS NOT NULL AND restored_at IS NOT NULL;
ALTER TABLE claim DROP doubted_at;
ALTER TABLE claim DROP restored_at;

-- A claim that holds has a successor only if no item makes it. It then ends when that one does.
UPDATE claim SET successor = NULL WHERE successor IS NOT NULL AND state = 'holds'
    AND EXISTS (SELECT 1 FROM evidence WHERE claim_id = claim.id AND until IS NULL);
