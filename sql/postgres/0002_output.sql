-- As JSON: where an attempt's output was cut, and the order in which stdout and stderr were read.
ALTER TABLE history ADD COLUMN layout text;

-- The earlier format kept 1 MiB, and marked a cut only with a note after the first half of that.
UPDATE history SET layout = (
  SELECT json_build_object('cuts', json_agg(
    CASE WHEN left_out IS NOT NULL THEN json_build_object('at', 524288, 'left_out', left_out::bigint) END ORDER BY place
  ))
  FROM unnest(ARRAY[data, stderr]) WITH ORDINALITY AS channels (kept, place),
    substring(encode(substring(kept FROM 524290 FOR 63), 'escape') FROM '^[[]([0-9]{1,18}) bytes left out]') AS left_out
)
WHERE attempt IS NOT NULL AND greatest(length(data), length(stderr)) > 1048512;

-- One row now carries both channels, as the frames of a live log. `is_whole` asks for every byte.
DELETE FROM followers;
ALTER TABLE followers RENAME COLUMN is_stderr TO is_whole;
-- A run that is deferred leaves its attempt's number to the next, so logs are numbered by run.
ALTER TABLE followers RENAME COLUMN attempt TO run;

-- A refused inbox row that still waits (band 0) now has its refusal with it.
UPDATE messages m SET extra = (coalesce(extra, '{}')::jsonb || jsonb_build_object('refusal',
  (SELECT as_text(note) FROM history WHERE message = m.id AND kind = 'failed' LIMIT 1)))::text
WHERE id IN (SELECT id FROM slots WHERE band = 0 AND refused);
ALTER TABLE slots DROP COLUMN refused;

-- Nothing else would release the messages that a killed requeue has parked, by making them never due.
UPDATE slots SET due = 0 WHERE due = 253402300799999;
