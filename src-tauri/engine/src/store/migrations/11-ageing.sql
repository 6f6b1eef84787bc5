-- When a window stopped listing an item. Some time after that, a feed's entry loses its text, and
-- stays in the snapshot without a version.
ALTER TABLE item ADD left_at TEXT;
UPDATE item SET left_at = datetime('now') || '+00:00' WHERE NOT is_listed AND version_id IS NOT NULL;
ALTER TABLE item DROP is_listed;
CREATE INDEX item_left ON item (left_at) WHERE left_at IS NOT NULL AND version_id IS NOT NULL;

-- What an item says now is found without passing all that it has said.
DROP INDEX evidence_by_item;
CREATE INDEX evidence_by_item ON evidence (item_id, until, key);
CREATE INDEX evidence_present ON evidence (watch_id) WHERE until IS NULL;
CREATE INDEX claim_standing ON claim (watch_id) WHERE state = 'holds';

-- From here on, evidence that ends has its terms in `search` behind a `~` and not a `#`.
