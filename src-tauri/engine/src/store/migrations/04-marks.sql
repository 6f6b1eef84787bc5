-- The user's word on a finding. It has its own copy of that, as JSON, and so outlasts the brief.
-- A claim is in two findings if it was told and later withdrawn.
CREATE TABLE mark (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL REFERENCES watch ON DELETE CASCADE,
    claim_id INTEGER NOT NULL,
    is_withdrawal INTEGER NOT NULL,
    importance TEXT NOT NULL,
    since TEXT NOT NULL,
    kind TEXT NOT NULL,
    finding TEXT NOT NULL,
    UNIQUE (watch_id, claim_id, is_withdrawal)
) STRICT;
