-- What a feed is called, in the list that it was imported from or else by itself.
ALTER TABLE source ADD COLUMN title TEXT;

-- The source that an alert says cannot be seen.
ALTER TABLE entry ADD COLUMN source_id INTEGER;
UPDATE entry SET source_id = (
    SELECT id FROM source s
    WHERE s.watch_id = entry.watch_id AND outage IS NOT NULL AND instr(entry.title, s.name)
    ORDER BY length(s.name) DESC
) WHERE kind = 'outage' AND state = 'unread';
