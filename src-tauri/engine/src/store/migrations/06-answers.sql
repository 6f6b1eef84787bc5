CREATE TABLE question (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    watch_id INTEGER NOT NULL REFERENCES watch ON DELETE CASCADE,
    text TEXT NOT NULL COLLATE NOCASE,
    origin TEXT NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0, -- it stays, so that neither the intent nor a model brings it back
    read_to INTEGER NOT NULL DEFAULT 0, -- the watch's newest claim when its answer was last checked
    attempts INTEGER, -- while it waits for the language model: how many replies were of no use
    UNIQUE (watch_id, text)
) STRICT;

-- A question's newest row is its answer, and the others are its history.
CREATE TABLE answer (
    id INTEGER PRIMARY KEY,
    question_id INTEGER NOT NULL REFERENCES question ON DELETE CASCADE,
    since TEXT NOT NULL,
    content TEXT NOT NULL
) STRICT;
CREATE INDEX answer_by_question ON answer (question_id);

-- A brief that the ledger has recorded. It is told together with the answers that it moves.
CREATE TABLE untold (
    watch_id INTEGER PRIMARY KEY REFERENCES watch ON DELETE CASCADE,
    findings TEXT NOT NULL,
    waiting INTEGER NOT NULL,
    newest_claim INTEGER NOT NULL
) STRICT;
