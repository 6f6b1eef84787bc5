-- The version of the reader of statements by which the watch's ledger was last checked in full.
ALTER TABLE watch ADD statements_version INTEGER NOT NULL DEFAULT 1;

-- A folder was still being edited, and was left for a later run.
ALTER TABLE run ADD put_off INTEGER NOT NULL DEFAULT 0;

-- As a JSON list. Earlier entries and claims still have them.
ALTER TABLE source ADD former_names TEXT NOT NULL DEFAULT '[]';

-- Some sources' addresses have a secret in them that is not yet kept as one.
ALTER TABLE app ADD has_exposed_secrets INTEGER NOT NULL DEFAULT 0;
UPDATE app SET has_exposed_secrets = EXISTS (SELECT 1 FROM source WHERE instr(spec ->> 'url', '?'));

-- A repository without releases is followed by its tags, and those need a baseline.
UPDATE source SET last_seen = NULL WHERE spec ->> 'kind' = 'releases' AND baseline_told
    AND NOT EXISTS (SELECT 1 FROM item WHERE source_id = source.id);

-- The party is a host, or one key's share of it. A wait that begins in the future was set by a wrong
-- clock. Those of format 1 do not say when they began, and a server that still wants one asks again.
DROP TABLE wait;
CREATE TABLE wait (party TEXT PRIMARY KEY, since TEXT NOT NULL, until TEXT NOT NULL) STRICT;

-- The claims that a draft says are over, as a JSON list.
ALTER TABLE draft ADD retired TEXT NOT NULL DEFAULT '[]';
UPDATE draft SET retired = (
    SELECT json_group_array(coalesce(finding.value ->> '$.was.claim', finding.value ->> 'claim'))
    FROM brief, json_each(brief.findings) list, json_each(iif(list.type = 'array', list.value, '[]')) finding
    WHERE list.key IN ('corrected', 'withdrawn') AND finding.value ->> 'level' != 'none' AND brief.id =
        (SELECT max(brief_id) FROM entry WHERE watch_id = draft.watch_id AND id < draft.entry_id))
WHERE state IN ('waiting', 'failed', 'unknown');

-- The watch whose text a draft or an audit record has, also in a forwarded copy. It is null for a
-- copy that may have any watch's. In the audit it outlasts the watch, and 0 is one that is gone.
ALTER TABLE draft ADD about INTEGER;
UPDATE draft SET about = watch_id;

ALTER TABLE audit ADD about INTEGER;
DROP TRIGGER audit_update;
UPDATE audit SET about = coalesce((SELECT watch_id FROM entry WHERE id = audit.entry), 0)
WHERE watch IS NOT NULL AND entry IS NOT NULL;
-- Any other record belongs with the next one of its name, or else to the watch that has the name now.
CREATE INDEX audit_placed ON audit (watch, id) WHERE entry IS NOT NULL;
UPDATE audit SET about = coalesce(
    (SELECT about FROM audit later WHERE later.watch = audit.watch AND later.id > audit.id
        AND later.entry IS NOT NULL ORDER BY later.id LIMIT 1),
    (SELECT id FROM watch WHERE name = audit.watch),
    (SELECT about FROM audit earlier WHERE earlier.watch = audit.watch AND earlier.id < audit.id
        AND earlier.entry IS NOT NULL ORDER BY earlier.id DESC LIMIT 1))
WHERE watch IS NOT NULL AND entry IS NULL;
DROP INDEX audit_placed;
CREATE TRIGGER audit_update BEFORE UPDATE ON audit BEGIN SELECT raise(ABORT, 'append only'); END;
