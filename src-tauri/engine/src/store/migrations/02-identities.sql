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
UPDATE source SET memo = json_set(memo, '$.needs_baseline', json('true'))
WHERE spec ->> 'kind' = 'releases' AND NOT EXISTS (SELECT 1 FROM item WHERE source_id = source.id);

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
-- A record of a decision has its entry, and that of a new draft has the draft's time and place.
UPDATE audit SET about = coalesce((SELECT watch_id FROM entry WHERE id = audit.entry), 0)
WHERE watch IS NOT NULL AND entry IS NOT NULL;
CREATE INDEX draft_by_time ON draft (due_at);
UPDATE audit SET about = coalesce((
    SELECT w.id FROM draft d JOIN watch w ON w.id = d.watch_id
    WHERE due_at = audit.at AND instr(audit.target, d.target ->> 'location')
    ORDER BY w.name = audit.watch DESC LIMIT 1), 0)
WHERE watch IS NOT NULL AND event = 'drafted';
DROP INDEX draft_by_time;
-- Any other goes with the last such record of its name. Setting an action up may be a new watch's first
-- step, so that goes with the next one, or else to the watch that has the name now.
CREATE TEMP TABLE placed AS SELECT id, watch, about FROM audit WHERE about IS NOT NULL;
CREATE INDEX temp.placed_by_name ON placed (watch, id);
UPDATE audit SET about = coalesce(
    (SELECT iif(audit.event = 'set', NULL, about) FROM placed
        WHERE watch = audit.watch AND id < audit.id ORDER BY id DESC LIMIT 1),
    (SELECT about FROM placed WHERE watch = audit.watch AND id > audit.id ORDER BY id LIMIT 1),
    (SELECT id FROM watch WHERE name = audit.watch))
WHERE watch IS NOT NULL AND about IS NULL;
DROP TABLE placed;
CREATE TRIGGER audit_update BEFORE UPDATE ON audit BEGIN SELECT raise(ABORT, 'append only'); END;

-- The text of a watch that is gone goes too.
DELETE FROM audit_payload WHERE hash IN (SELECT hash FROM audit WHERE watch IS NOT NULL) AND hash NOT IN
    (SELECT hash FROM audit WHERE hash IS NOT NULL AND
        (watch IS NULL OR about IN (SELECT id FROM watch) OR watch IN (SELECT name FROM watch)));

-- Names that are not UTF-8 could share a key. With one each, the next scan knows them by their text.
UPDATE item SET key = key || id WHERE instr(key, char(65533)) AND version_id IS NOT NULL AND EXISTS (
    SELECT 1 FROM item other WHERE other.source_id = item.source_id AND other.key = item.key
        AND other.id < item.id AND other.version_id IS NOT NULL);

-- A statement's field, if it has one, and its region. Format 1 had only the text, which is read here
-- as text::Field reads it.
ALTER TABLE evidence ADD field_name TEXT;
ALTER TABLE evidence ADD field_value TEXT;
ALTER TABLE evidence ADD field_quoted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE evidence ADD region TEXT NOT NULL DEFAULT 'content';
UPDATE evidence SET
    field_name = substr(text, 1, instr(text, ': ') - 1),
    field_value = substr(text, instr(text, ': ') + 2),
    field_quoted = quote GLOB '"*'
WHERE instr(text, ': ');
UPDATE evidence SET region = 'bookkeeping'
WHERE substr(' ' || context, -length(field_value) - 1) = ' ' || field_value
    OR field_name != '' AND NOT instr(field_name || field_value, ' ') AND (
        field_value IN ('true', 'false') OR field_name IN ('id', 'uuid', 'code')
        OR substr(field_name, -2) IN ('Id', 'At') OR substr(field_name, -3) IN ('_id', '_at', 'url')
        OR substr(field_name, -4) = 'link');
