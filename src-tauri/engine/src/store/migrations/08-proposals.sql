-- Watches that an assistant has proposed. Each waits behind its entry, and is no watch yet.
CREATE TABLE proposed_watch (
    entry_id INTEGER PRIMARY KEY REFERENCES entry ON DELETE CASCADE,
    content TEXT NOT NULL
) STRICT;

-- An urgent approval has had its notification. Those from before need none.
ALTER TABLE entry ADD COLUMN announced INTEGER NOT NULL DEFAULT 0;
UPDATE entry SET announced = 1 WHERE state = 'pending';
