-- Times are UTC text. Columns named spec, grid, target, leave, payload, claims, receipt,
-- outage, skipped, memo, url, outcomes, findings, triage and content hold JSON. AUTOINCREMENT keeps
-- an id that a user or a script has seen from ever naming something else.

PRAGMA application_id = 0x54494447;

CREATE TABLE app (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    paused INTEGER NOT NULL DEFAULT 0,
    paused_until TEXT,
    model TEXT, -- the on-device model's folder, once the user has installed it
    heartbeat TEXT,
    offline_told INTEGER NOT NULL DEFAULT 0,
    digested_at TEXT -- the last daily digest time that was served
) STRICT;
INSERT INTO app (id) VALUES (1);

CREATE TABLE setting (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- By local date. Apart from the entries, so that removing a watch gives no quota back.
CREATE TABLE quota (day TEXT PRIMARY KEY, interruptions INTEGER NOT NULL) STRICT;

CREATE TABLE watch (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    spec TEXT NOT NULL,
    grid TEXT NOT NULL,
    paused INTEGER NOT NULL DEFAULT 0,
    runs INTEGER NOT NULL DEFAULT 0,
    recalibrated_at TEXT NOT NULL
) STRICT;

CREATE TABLE source (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    watch_id INTEGER NOT NULL REFERENCES watch ON DELETE CASCADE,
    name TEXT NOT NULL,
    spec TEXT NOT NULL,
    last_seen TEXT, -- null before the baseline
    baseline_told INTEGER NOT NULL DEFAULT 0,
    outage TEXT,
    skipped TEXT NOT NULL DEFAULT '[]',
    memo TEXT NOT NULL DEFAULT '{}',
    edited INTEGER NOT NULL DEFAULT 0,
    removed INTEGER NOT NULL DEFAULT 0,
    is_folder INTEGER AS (spec ->> 'kind' IS 'folder') STORED
) STRICT;
CREATE INDEX source_by_watch ON source (watch_id);
CREATE INDEX source_unseen ON source (id) WHERE outage IS NOT NULL;
CREATE INDEX source_folder ON source (id) WHERE is_folder;

-- The answer that a web source's snapshot was made from.
CREATE TABLE body (
    source_id INTEGER PRIMARY KEY REFERENCES source ON DELETE CASCADE,
    url TEXT NOT NULL,
    content_type TEXT,
    bytes BLOB NOT NULL
) STRICT;

-- By local date. A day without a row was not watched.
CREATE TABLE day (
    source_id INTEGER NOT NULL REFERENCES source ON DELETE CASCADE,
    day TEXT NOT NULL,
    outcome TEXT NOT NULL,
    PRIMARY KEY (source_id, day)
) STRICT, WITHOUT ROWID;

CREATE TABLE wait (host TEXT PRIMARY KEY, until TEXT NOT NULL) STRICT;

-- The snapshot is the items that have a version. A gone item stays for its evidence.
CREATE TABLE item (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES source ON DELETE CASCADE,
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    link TEXT,
    claimed TEXT, -- the id that an entry last gave itself
    version_id INTEGER,
    stamp INTEGER,
    digest INTEGER NOT NULL,
    fingerprint BLOB NOT NULL
) STRICT;
CREATE INDEX item_by_source ON item (source_id, key);

-- An item's text. It lives while the snapshot or a queued change needs it.
CREATE TABLE version (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;

-- The queue. A row is deleted in the transaction that records what it meant.
CREATE TABLE change (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL REFERENCES watch ON DELETE CASCADE,
    batch INTEGER NOT NULL, -- the run that saw it; for one item, at most a quiet change and then one other
    item_id INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
    kind TEXT NOT NULL,
    before_id INTEGER,
    after_id INTEGER
) STRICT;
CREATE INDEX change_by_batch ON change (watch_id, batch);
CREATE INDEX change_by_item ON change (item_id);

CREATE TABLE claim (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    watch_id INTEGER NOT NULL REFERENCES watch ON DELETE CASCADE,
    run INTEGER NOT NULL, -- watch.runs when it was made
    state TEXT NOT NULL DEFAULT 'holds',
    since TEXT NOT NULL,
    until TEXT,
    successor INTEGER, -- the claim that corrected it; kept when the user reverses that
    doubted_at TEXT, -- when that reversed correction was made
    restored_at TEXT
) STRICT;
CREATE INDEX claim_by_watch ON claim (watch_id);
CREATE INDEX claim_by_successor ON claim (successor) WHERE successor IS NOT NULL;

CREATE TABLE evidence (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER NOT NULL, -- the claim's
    claim_id INTEGER NOT NULL REFERENCES claim ON DELETE CASCADE,
    item_id INTEGER NOT NULL REFERENCES item ON DELETE CASCADE,
    key INTEGER NOT NULL,
    gist INTEGER NOT NULL,
    since TEXT NOT NULL,
    until TEXT,
    scope TEXT NOT NULL,
    context TEXT NOT NULL,
    text TEXT NOT NULL,
    quote TEXT NOT NULL
) STRICT;
CREATE INDEX evidence_by_claim ON evidence (claim_id);
CREATE INDEX evidence_by_item ON evidence (item_id, key);
-- Each new statement is looked up here, so it has all that is asked, side by side.
CREATE INDEX evidence_by_gist ON evidence (watch_id, gist, id, claim_id, item_id, scope)
    WHERE until IS NULL;

-- The terms of each evidence row, as text::terms makes them, each behind its watch's id and a `#`.
-- SQLite only splits them at spaces.
CREATE VIRTUAL TABLE search USING fts5 (
    terms, content = '', contentless_delete = 1, detail = none,
    tokenize = "ascii tokenchars '!""#$%&''()*+,-./:;<=>?@[\]^_`{|}~'"
);

CREATE TABLE run (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    watch_id INTEGER NOT NULL REFERENCES watch ON DELETE CASCADE,
    cause TEXT NOT NULL,
    state TEXT NOT NULL,
    started_at TEXT NOT NULL,
    missed INTEGER NOT NULL,
    outcomes TEXT NOT NULL DEFAULT '[]',
    error TEXT,
    calls INTEGER NOT NULL DEFAULT 0,
    input_tokens INTEGER NOT NULL DEFAULT 0,
    output_tokens INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX run_by_watch ON run (watch_id);
CREATE INDEX run_running ON run (watch_id) WHERE state = 'running';

CREATE TABLE brief (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run_id INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    flip INTEGER NOT NULL, -- it was damped, and no digest has said so yet
    triage TEXT NOT NULL,
    findings TEXT NOT NULL
) STRICT;
CREATE INDEX brief_flipped ON brief (id) WHERE flip;
CREATE INDEX brief_by_run ON brief (run_id);

CREATE TABLE entry (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    watch_id INTEGER REFERENCES watch ON DELETE CASCADE,
    channel TEXT NOT NULL,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    created_at TEXT NOT NULL,
    brief_id INTEGER,
    held_back INTEGER NOT NULL,
    pops_up INTEGER NOT NULL, -- a notification is still owed
    urgent INTEGER NOT NULL DEFAULT 0, -- for a decision
    reminded INTEGER NOT NULL DEFAULT 0,
    shelf TEXT NOT NULL DEFAULT 'inbox',
    listed_at TEXT NOT NULL, -- its place in lists: when it was made, or when its snooze ends
    digest_id INTEGER, -- the entry of the digest that it went into
    title TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX entry_by_state ON entry (state, channel, kind);
CREATE INDEX entry_by_shelf ON entry (shelf, listed_at, id, channel, watch_id, kind);
CREATE INDEX entry_by_digest ON entry (digest_id, channel, kind);
CREATE INDEX entry_by_brief ON entry (brief_id) WHERE brief_id IS NOT NULL;
CREATE INDEX entry_popping_up ON entry (id) WHERE pops_up;

CREATE TABLE digest (
    entry_id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    content TEXT NOT NULL
) STRICT;

CREATE TABLE report (
    entry_id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    content TEXT NOT NULL
) STRICT;

-- A brief that a lesser analyst has told, and the language model has yet to answer for.
CREATE TABLE waiting (
    brief_id INTEGER PRIMARY KEY REFERENCES brief ON DELETE CASCADE,
    changes INTEGER NOT NULL,
    newest_claim INTEGER NOT NULL, -- from before the brief
    attempts INTEGER NOT NULL,
    gate INTEGER -- the approval that it needs, as it would cost more than a run may
) STRICT;

-- A call to the language model, by local date. It is booked at its estimate before it is made.
CREATE TABLE call (
    id INTEGER PRIMARY KEY,
    watch_id INTEGER REFERENCES watch ON DELETE SET NULL,
    day TEXT NOT NULL,
    input_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    estimated INTEGER NOT NULL
) STRICT;
CREATE INDEX call_by_day ON call (day);

-- A reply or a look-up, by a hash of its request, until a run of its watch has ended well.
CREATE TABLE checkpoint (
    watch_id INTEGER NOT NULL REFERENCES watch ON DELETE CASCADE,
    key INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (watch_id, key)
) STRICT;

-- An analyst that cannot work. With a setup, the schedule does not try that one again.
CREATE TABLE spell (
    analyst TEXT PRIMARY KEY,
    cause TEXT NOT NULL,
    since TEXT NOT NULL,
    setup INTEGER,
    out_of_money INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Without a watch, a target that entries are forwarded to.
CREATE TABLE action (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    watch_id INTEGER REFERENCES watch ON DELETE CASCADE,
    target TEXT NOT NULL,
    leave TEXT NOT NULL,
    approvals INTEGER NOT NULL DEFAULT 0, -- in a row, without an edit
    suggested INTEGER NOT NULL DEFAULT 0, -- stepping up has been suggested
    error TEXT
) STRICT;
CREATE INDEX action_by_watch ON action (watch_id);

CREATE TABLE to_forward (entry_id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE) STRICT;

-- A draft has its own copy of the target: leave is given for exactly this, to exactly there.
CREATE TABLE draft (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    watch_id INTEGER REFERENCES watch ON DELETE CASCADE,
    action_id INTEGER REFERENCES action ON DELETE SET NULL,
    entry_id INTEGER UNIQUE REFERENCES entry ON DELETE CASCADE, -- the decision
    receipt_id INTEGER UNIQUE REFERENCES entry ON DELETE SET NULL,
    agency TEXT NOT NULL,
    state TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    due_at TEXT NOT NULL,
    urgent INTEGER NOT NULL,
    error TEXT,
    receipt TEXT,
    title TEXT NOT NULL,
    target TEXT NOT NULL,
    claims TEXT NOT NULL,
    payload TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX draft_by_key ON draft (payload ->> 'key');
CREATE INDEX draft_by_action ON draft (action_id);
CREATE INDEX draft_due ON draft (id) WHERE state IN ('released', 'sending');

-- It refers to nothing, so that it outlasts everything.
CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    actor TEXT NOT NULL,
    event TEXT NOT NULL,
    watch TEXT,
    agency TEXT,
    target TEXT NOT NULL,
    entry INTEGER,
    hash TEXT,
    result TEXT NOT NULL
) STRICT;
CREATE TABLE audit_payload (hash TEXT PRIMARY KEY, payload TEXT NOT NULL) STRICT;
CREATE TRIGGER audit_update BEFORE UPDATE ON audit BEGIN SELECT raise(ABORT, 'append only'); END;
CREATE TRIGGER audit_delete BEFORE DELETE ON audit BEGIN SELECT raise(ABORT, 'append only'); END;
