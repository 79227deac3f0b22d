-- Every command parses this schema when it opens the file, so it stays small, and comments stay
-- outside the statements. Nothing here may need a SQLite newer than 3.37.
-- Times are UTC milliseconds.

-- One row. `generation` rises with every change to a definition, which lets workers cache them.
CREATE TABLE file (
  uid TEXT NOT NULL, last_id INT NOT NULL, generation INT NOT NULL, shut_down INT NOT NULL
) STRICT;
INSERT INTO file VALUES (lower(hex(randomblob(8))), 0, 1, 0);

-- The columns from `paused_on` change as work runs; the others are the definition.
CREATE TABLE queues (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, definition TEXT NOT NULL, stopped INT NOT NULL,
  paused_on INT, next_start INT, last_failed INT, trouble INT, last_error TEXT, processed INT
) STRICT;

-- What was enqueued. Running a message never rewrites this row.
CREATE TABLE messages (
  id INTEGER PRIMARY KEY, queue INT, key TEXT, type TEXT, enqueued_at INT, package INT, row INT,
  dedup TEXT, extra TEXT, payload BLOB
);
CREATE INDEX messages_by_dedup ON messages (queue, dedup) WHERE dedup IS NOT NULL;

-- Where each message stands: exactly one row for each. Bands are listed in src/model/slot.rs.
CREATE TABLE slots (
  queue INT, band INT, id INT, priority INT, due INT, attempts INT, started_at INT,
  finished_at INT, exit_code INT, claim INT, failures INT, first_failure INT, crashes INT,
  cancel INT, PRIMARY KEY (queue, band, id)
) WITHOUT ROWID;
CREATE INDEX slots_by_due ON slots (queue, due) WHERE band = 1;

-- The number of slots in each band that has any.
CREATE TABLE counts (band INT, queue INT, n INT, PRIMARY KEY (band, queue)) WITHOUT ROWID;

-- Lanes with unfinished messages. A strict queue's only lane has the key ''.
CREATE TABLE lanes (
  queue INT, key TEXT, head INT, size INT, ahead INT, floor INT, PRIMARY KEY (queue, key)
) WITHOUT ROWID;

-- The ids of each key's messages, in runs that end at `last`.
CREATE TABLE postings (
  queue INT, key TEXT, last INT, ids BLOB, PRIMARY KEY (queue, key, last)
) WITHOUT ROWID;

-- Attempts and edits. A first attempt that succeeds in silence leaves no row.
CREATE TABLE history (
  id INTEGER PRIMARY KEY, message INT, kind TEXT, attempt INT, started_at INT, at INT,
  exit_code INT, note TEXT, stderr BLOB, data BLOB
);
CREATE INDEX history_by_message ON history (message);

-- A batch in a worker's hands, or a leased message.
CREATE TABLE claims (id INTEGER PRIMARY KEY, queue INT, worker INT, expires INT, cancels INT);

-- Small records as JSON: definitions, settings, workers and their running state.
CREATE TABLE documents (kind TEXT, name TEXT, body TEXT, PRIMARY KEY (kind, name)) WITHOUT ROWID;

-- Bounded trails of what people did and what happened to queues.
CREATE TABLE events (trail INT, id INT, body TEXT, PRIMARY KEY (trail, id)) WITHOUT ROWID;

-- What the change pipeline last saw or published of each instance.
CREATE TABLE instances (
  owner TEXT, key TEXT, version INT, hash BLOB, PRIMARY KEY (owner, key)
) WITHOUT ROWID;

-- Public. It has no types or constraints, so that no INSERT fails and no value is converted.
CREATE TABLE inbox (
  id INTEGER PRIMARY KEY, queue, key, payload, type, priority, delay, at, time_limit, dedup,
  actor, data_area, class, action, field1, field2, process, integration
);

-- Public.
CREATE VIEW v_queues AS SELECT name, stopped,
  ifnull(sum(n * (band < 7)), 0) pending, ifnull(sum(n * (band = 7)), 0) running,
  ifnull(sum(n * (band IN (8, 9))), 0) failed, ifnull(sum(n * (band = 10)), 0) done,
  ifnull(sum(n * (band = 11)), 0) cancelled, ifnull(sum(n * (band = 8)), 0) held_lanes, last_error
FROM queues LEFT JOIN counts ON queue = id GROUP BY id;

-- Public. Listing the bands lets a lookup by id use the primary key of `slots`.
CREATE VIEW v_messages AS SELECT m.id id, name queue,
  CASE WHEN band = 0 THEN 'waiting'
    WHEN band = 1 AND due > (julianday('now') - 2440587.5) * 864e5 THEN 'scheduled'
    WHEN band < 7 THEN 'ready' WHEN band = 7 THEN 'running' WHEN band < 10 THEN 'failed'
    WHEN band = 10 THEN 'done' ELSE 'cancelled' END state,
  key, type,
  CASE priority WHEN 0 THEN 'critical' WHEN 1 THEN 'high' WHEN 2 THEN 'normal' ELSE 'low' END priority,
  CAST(payload AS TEXT) payload,
  (SELECT CAST(data AS TEXT) FROM history WHERE message = m.id AND attempt = attempts) result,
  attempts,
  (SELECT note FROM history WHERE message = m.id AND kind = 'failed' AND band != 10 ORDER BY id DESC) error,
  exit_code, package, row,
  strftime('%Y-%m-%dT%H:%M:%fZ', enqueued_at / 1e3, 'unixepoch') enqueued_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', started_at / 1e3, 'unixepoch') started_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', finished_at / 1e3, 'unixepoch') finished_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', due / 1e3, 'unixepoch') run_at
FROM messages m JOIN queues q ON q.id = m.queue
JOIN slots s ON s.queue = m.queue AND s.id = m.id AND band IN (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
