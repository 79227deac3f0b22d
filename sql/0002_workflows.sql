-- A worker of format 1 that is still running knows nothing of prerequisites, and would start messages
-- out of turn. It reads `shut_down` as a number in every transaction, so text there makes it exit.
ALTER TABLE file RENAME COLUMN shut_down TO is_shut_down;
ALTER TABLE file ADD COLUMN shut_down TEXT DEFAULT 'upgraded';

-- What few messages have, as JSON: the prerequisites that are left, and deferrals.
ALTER TABLE slots ADD COLUMN rare TEXT;

-- The claim's QLANE_SLOT.
ALTER TABLE claims ADD COLUMN thread INT;

ALTER TABLE queues ADD COLUMN paced_until INT;

-- The counters behind `metrics`, as JSON.
ALTER TABLE queues ADD COLUMN totals TEXT NOT NULL DEFAULT '{}';

-- Format 1 knows only a schedule's latest message. If that has finished (bands 10 and 11), its end is recorded here.
UPDATE documents SET body = json_set(body, '$.added_at', strftime('%Y-%m-%dT%H:%M:%fZ', 'now'))
WHERE kind = 'schedule-state';
UPDATE documents SET body = coalesce((
  SELECT json_set(body,
    '$.last_end', iif(band = 10, 'done', 'cancelled'),
    '$.last_success', iif(band = 10, strftime('%Y-%m-%dT%H:%M:%fZ', finished_at / 1e3, 'unixepoch'), NULL))
  FROM messages m JOIN slots s ON s.queue = m.queue AND band IN (10, 11) AND s.id = m.id
  WHERE m.id = json_extract(body, '$.last_message')
), body)
WHERE kind = 'schedule-state';

-- That message gets its schedule's mark, so that an end which is still to come is recorded too.
UPDATE messages SET extra = json_set(coalesce(extra, '{}'), '$.schedule', json((
  SELECT json_object('name', name, 'added_at', json_extract(body, '$.added_at')) FROM documents
  WHERE kind = 'schedule-state' AND json_extract(body, '$.last_message') = messages.id
)))
WHERE id IN (SELECT json_extract(body, '$.last_message') FROM documents WHERE kind = 'schedule-state');

-- Which message waits for which. `prerequisite` is a message's id, or a package's number.
-- An edge is open until its dependent has finished, and goes when that is removed.
CREATE TABLE edges (
  open INT, is_package INT, prerequisite INT, dependent INT,
  PRIMARY KEY (open, is_package, prerequisite, dependent)
) WITHOUT ROWID;

-- When to look whether a message has expired. A row may outlive its message.
CREATE TABLE expiries (at INT, message INT, PRIMARY KEY (at, message)) WITHOUT ROWID;

-- The latest start in each lane of a queue with --key-rate, for as long as it matters.
CREATE TABLE lane_starts (queue INT, key TEXT, at INT, PRIMARY KEY (queue, key)) WITHOUT ROWID;
CREATE INDEX lane_starts_by_time ON lane_starts (queue, at);

ALTER TABLE inbox ADD COLUMN "after";
ALTER TABLE inbox ADD COLUMN after_package;
ALTER TABLE inbox ADD COLUMN "always";
ALTER TABLE inbox ADD COLUMN debounce;
ALTER TABLE inbox ADD COLUMN debounce_max;
ALTER TABLE inbox ADD COLUMN expires;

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
  (SELECT CAST(data AS TEXT) FROM history WHERE message = m.id AND attempt = attempts) result,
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
