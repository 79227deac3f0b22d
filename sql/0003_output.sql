-- Every transaction of an earlier release reads one of these names, so a worker of one can do nothing more.
ALTER TABLE file DROP COLUMN shut_down;
ALTER TABLE file RENAME COLUMN is_shut_down TO halted;

UPDATE claims SET thread = 0 WHERE thread IS NULL;

-- A refused inbox row was a failure without an attempt. One that still waits (band 0) now has its refusal with it.
UPDATE messages SET extra = json_set(coalesce(extra, '{}'), '$.refusal',
  (SELECT CAST(note AS TEXT) FROM history WHERE message = messages.id AND kind = 'failed'))
WHERE id IN (SELECT id FROM slots WHERE band = 0 AND ifnull(attempts, 0) = 0 AND failures > 0);
UPDATE slots SET failures = 0 WHERE ifnull(attempts, 0) = 0 AND failures > 0;

-- Nothing else would release the messages that a killed requeue has parked, by making them never due.
UPDATE slots SET due = 0 WHERE due = 253402300799999;

-- Of the payload and the command. See src/model/checksum.rs.
ALTER TABLE messages ADD COLUMN checksum INT;

-- As JSON: what is known of the outages of its destinations.
ALTER TABLE queues ADD COLUMN outages TEXT NOT NULL DEFAULT '{}';

-- As JSON: where an attempt's output was cut, and the order in which stdout and stderr were read.
ALTER TABLE history ADD COLUMN layout TEXT;

-- Earlier formats kept 1 MiB, and marked a cut only with a note after the first half of that.
UPDATE history SET layout = json_object('cuts', json_array(
  iif(CAST(substr(data, 524289, 64) AS TEXT) GLOB char(10) || '[[][0-9]* bytes left out]*',
    json_object('at', 524288, 'left_out', CAST(CAST(substr(data, 524291, 20) AS TEXT) AS INT)), NULL),
  iif(CAST(substr(stderr, 524289, 64) AS TEXT) GLOB char(10) || '[[][0-9]* bytes left out]*',
    json_object('at', 524288, 'left_out', CAST(CAST(substr(stderr, 524291, 20) AS TEXT) AS INT)), NULL)
))
WHERE attempt IS NOT NULL AND max(length(data), length(stderr)) > 1048512;

-- Each message that a schedule fired becomes a run of one step. So does its latest one, if that is no longer kept.
CREATE TEMP TABLE fired (id INTEGER PRIMARY KEY, name, queue, band, is_command, started_at, finished_at);
INSERT INTO fired
SELECT m.id, d.name, m.queue, band, json_extract(m.extra, '$.command') IS NOT NULL,
  strftime('%Y-%m-%dT%H:%M:%fZ', coalesce(s.started_at, m.enqueued_at) / 1e3, 'unixepoch'),
  strftime('%Y-%m-%dT%H:%M:%fZ', s.finished_at / 1e3, 'unixepoch')
FROM slots s CROSS JOIN messages m ON m.id = s.id
CROSS JOIN documents d ON d.kind = 'schedule-state' AND d.name = json_extract(m.extra, '$.schedule.name')
WHERE json_extract(d.body, '$.added_at') = json_extract(m.extra, '$.schedule.added_at')
  AND EXISTS (SELECT 1 FROM documents WHERE kind = 'schedule-state');
INSERT OR IGNORE INTO fired
SELECT json_extract(body, '$.last_message'), name, 0, iif(json_extract(body, '$.last_end') = 'done', 10, 11), 0,
  json_extract(body, '$.last_fired'), json_extract(body, '$.last_fired')
FROM documents WHERE kind = 'schedule-state' AND json_extract(body, '$.last_end') IS NOT NULL
  AND json_extract(body, '$.last_message') IS NOT NULL AND json_extract(body, '$.last_fired') IS NOT NULL;
INSERT INTO documents (kind, name, body)
SELECT 'run', id, json_object(
  'id', id, 'schedule', name, 'queue', queue, 'is_command', json(iif(is_command, 'true', 'false')),
  'state', CASE WHEN band < 8 THEN 'running' WHEN band < 10 THEN 'failed' WHEN band = 10 THEN 'done' ELSE 'cancelled' END,
  'started_at', started_at, 'finished_at', finished_at, 'steps', 1, 'cancelled', band = 11, 'last_step', id,
  'unfinished', json(iif(band < 10, json_object(CAST(queue AS TEXT), json_object(iif(band < 8, 'open', 'failed'), 1)), '{}')),
  'previous', lag(id) OVER runs, 'next', lead(id) OVER runs)
FROM fired WINDOW runs AS (PARTITION BY name ORDER BY id);
UPDATE documents SET body = json_set(body,
  '$.last_message', runs.last, '$.current_run', runs.last, '$.supersede_from', runs.first, '$.prune_from', runs.first)
FROM (SELECT name, min(id) first, max(id) last FROM fired GROUP BY name) runs
WHERE kind = 'schedule-state' AND documents.name = runs.name;
DROP TABLE fired;

-- The beginning of a long output is now in rows of the kind `output`, which its layout names.
-- Public. Listing the bands lets a lookup by id use the primary key of `slots`.
DROP VIEW v_messages;
CREATE VIEW v_messages AS SELECT m.id id, name queue,
  CASE WHEN band <= 0 THEN 'waiting'
    WHEN band = 1 AND due > (julianday('now') - 2440587.5) * 864e5 THEN 'scheduled'
    WHEN band < 7 THEN 'ready' WHEN band = 7 THEN 'running' WHEN band < 10 THEN 'failed'
    WHEN band = 10 THEN 'done' ELSE 'cancelled' END state,
  key, type,
  CASE priority WHEN 0 THEN 'critical' WHEN 1 THEN 'high' WHEN 2 THEN 'normal' ELSE 'low' END priority,
  CAST(payload AS TEXT) payload,
  (SELECT ifnull((SELECT group_concat(data, '') FROM history
    WHERE message = m.id AND kind = 'output' AND instr(h.layout, note)), '')
    || data FROM history h WHERE message = m.id AND attempt = attempts AND kind != 'output') result,
  attempts,
  (SELECT note FROM history WHERE message = m.id AND kind IN ('failed', 'cancelled') AND band != 10
    ORDER BY id DESC) error,
  exit_code, package, row,
  strftime('%Y-%m-%dT%H:%M:%fZ', enqueued_at / 1e3, 'unixepoch') enqueued_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', started_at / 1e3, 'unixepoch') started_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', finished_at / 1e3, 'unixepoch') finished_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', due / 1e3, 'unixepoch') run_at
FROM messages m JOIN queues q ON q.id = m.queue
JOIN slots s ON s.queue = m.queue AND s.id = m.id AND band IN (-2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
