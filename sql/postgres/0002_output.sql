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

-- Each message that a schedule fired becomes a run of one step. So does its latest one, if that is no longer kept.
WITH schedule_states AS MATERIALIZED (
  SELECT name, body::json body FROM documents WHERE kind = 'schedule-state'
), marked AS MATERIALIZED (
  -- The server reads no JSON that has a NUL, and no field that is needed here can have one.
  SELECT id, queue, enqueued_at, replace(extra, chr(92) || 'u0000', chr(92) || 'u0001')::json extra
  FROM messages WHERE extra LIKE '%"schedule":%'
), kept AS (
  SELECT m.id, d.name, m.queue, s.band, m.extra -> 'command' IS NOT NULL is_command,
    to_char(to_timestamp(coalesce(s.started_at, m.enqueued_at) / 1e3) AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') started_at,
    to_char(to_timestamp(s.finished_at / 1e3) AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') finished_at
  FROM marked m JOIN slots s ON s.id = m.id JOIN schedule_states d ON d.name = m.extra -> 'schedule' ->> 'name'
  WHERE d.body ->> 'added_at' = m.extra -> 'schedule' ->> 'added_at'
), fired AS (
  TABLE kept UNION ALL
  SELECT (body ->> 'last_message')::bigint, name, 0, CASE body ->> 'last_end' WHEN 'done' THEN 10 ELSE 11 END, false,
    body ->> 'last_fired', body ->> 'last_fired'
  FROM schedule_states WHERE body ->> 'last_end' IS NOT NULL AND body ->> 'last_fired' IS NOT NULL
    AND NOT EXISTS (SELECT FROM kept WHERE id = (body ->> 'last_message')::bigint)
), added AS (
  INSERT INTO documents (kind, name, body)
  SELECT 'run', id::text, json_build_object(
    'id', id, 'schedule', name, 'queue', queue, 'is_command', is_command,
    'state', CASE WHEN band < 8 THEN 'running' WHEN band < 10 THEN 'failed' WHEN band = 10 THEN 'done' ELSE 'cancelled' END,
    'started_at', started_at, 'finished_at', finished_at, 'steps', 1, 'cancelled', (band = 11)::int, 'last_step', id,
    'unfinished', CASE WHEN band < 10
      THEN json_build_object(queue, json_build_object(CASE WHEN band < 8 THEN 'open' ELSE 'failed' END, 1)) ELSE '{}' END,
    'previous', lag(id) OVER runs, 'next', lead(id) OVER runs)::text
  FROM fired WINDOW runs AS (PARTITION BY name ORDER BY id)
)
UPDATE documents SET body = (body::jsonb || jsonb_build_object(
  'last_message', runs.last, 'current_run', runs.last, 'supersede_from', runs.first, 'prune_from', runs.first))::text
FROM (SELECT name, min(id) AS first, max(id) AS last FROM fired GROUP BY name) runs
WHERE kind = 'schedule-state' AND documents.name = runs.name;
