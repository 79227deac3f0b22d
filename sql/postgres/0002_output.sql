-- Of the payload and the command. See src/model/checksum.rs.
ALTER TABLE messages ADD COLUMN checksum bigint;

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

-- All that changes about a queue in each cycle. A write replaces the row with one of a higher version, so a reader
-- that looks at the highest first never meets the dead ones, however long an old snapshot keeps them.
-- `counts` and `floors` have a place for each band, from -2 up. No slot in a band has an id below its floor.
-- `state` and `claims` are JSON, and the two columns before them repeat what queries need.
CREATE TABLE summaries (
  queue bigint, version bigint, counts bigint[] NOT NULL, floors bigint[] NOT NULL, paused_on bigint, last_error bytea,
  state text NOT NULL, claims text NOT NULL, PRIMARY KEY (queue, version)
) WITH (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 1000);

INSERT INTO summaries
SELECT q.id, 1,
  ARRAY (
    SELECT coalesce((SELECT n FROM counts WHERE band = b AND queue = q.id), 0) FROM generate_series(-2, 11) b ORDER BY b),
  ARRAY (
    SELECT coalesce((SELECT id FROM floors WHERE queue = q.id AND band = b), 9223372036854775807)
    FROM generate_series(-2, 11) b ORDER BY b),
  paused_on, last_error, coalesce(body, '{}'), coalesce((SELECT json_agg(c)::text FROM claims c WHERE queue = q.id), '[]')
FROM queues q LEFT JOIN states ON queue = q.id;

-- The queues that have messages in each stage, which is a run of bands and is named by the first. Stage 2 is ready,
-- running or claimed, and stage 12 claimed. A row changes only when a queue enters or leaves a stage.
CREATE TABLE stages (stage bigint, queue bigint, PRIMARY KEY (stage, queue))
WITH (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 1000);

INSERT INTO stages
SELECT CASE WHEN band < 0 THEN -2 WHEN band < 2 THEN band WHEN band < 8 THEN 2 WHEN band < 10 THEN 8 ELSE 10 END, queue
FROM counts WHERE n <> 0
UNION SELECT stage, queue FROM claims, unnest('{2,12}'::bigint[]) stage;

CREATE OR REPLACE VIEW v_queues AS SELECT name, stopped::int AS stopped,
  coalesce((SELECT sum(n) FROM unnest(counts[1:9]) n), 0)::bigint AS pending,
  coalesce(counts[10], 0) AS running,
  coalesce(counts[11] + counts[12], 0) AS failed,
  coalesce(counts[13], 0) AS done,
  coalesce(counts[14], 0) AS cancelled,
  coalesce(counts[11], 0) AS held_lanes,
  as_text(last_error) AS last_error
FROM queues q LEFT JOIN LATERAL (SELECT * FROM summaries WHERE queue = q.id ORDER BY version DESC LIMIT 1) s ON true;

DROP TABLE counts, floors, states, claims;

-- Tries for some locks, and gives the summaries of their queues, or one row of NULLs if another write holds any.
-- The second query has a snapshot of its own, and so sees what the last holder wrote.
CREATE FUNCTION try_locks(keys bigint[], queue_ids bigint[]) RETURNS SETOF summaries LANGUAGE plpgsql VOLATILE AS $$
BEGIN
  IF EXISTS (SELECT FROM unnest(keys) key WHERE NOT pg_try_advisory_xact_lock(key)) THEN
    RETURN NEXT NULL::summaries;
  ELSE
    RETURN QUERY SELECT s.* FROM unnest(queue_ids) wanted,
      LATERAL (SELECT * FROM summaries WHERE queue = wanted ORDER BY version DESC LIMIT 1) s;
  END IF;
END $$;

-- A lane has one row too, which is found newest first for the same reason.
ALTER TABLE lanes ADD COLUMN version bigint NOT NULL DEFAULT 0, DROP CONSTRAINT lanes_pkey,
  ADD PRIMARY KEY (queue, key, version), RESET (fillfactor);

-- A claim no longer pays for a scattered entry. Few messages run at once, so those are found by their band.
DROP INDEX slots_by_key;
CREATE INDEX slots_by_key ON slots (queue, key, band, id) WHERE key IS NOT NULL AND band <> 7;

-- An index entry holds about 2,700 bytes, so a long text is indexed by its start and its hash.
CREATE FUNCTION index_key(whole text) RETURNS text LANGUAGE sql IMMUTABLE
RETURN CASE WHEN octet_length(whole) <= 2000 THEN whole
  ELSE left(whole, 400) || encode(sha256(decode(replace(whole, chr(92), repeat(chr(92), 2)), 'escape')), 'hex') END;

ALTER TABLE documents DROP CONSTRAINT documents_pkey, REPLICA IDENTITY FULL;
CREATE UNIQUE INDEX documents_pkey ON documents (kind, index_key(name));
ALTER TABLE instances DROP CONSTRAINT instances_pkey, REPLICA IDENTITY FULL;
CREATE UNIQUE INDEX instances_pkey ON instances (owner, index_key(key));

-- The views call it in other programs' sessions.
ALTER FUNCTION as_text SET standard_conforming_strings = on;

-- The beginning of a long output is now in rows of the kind `output`, which its layout names.
-- Public. Listing the bands lets a lookup by id use the primary key of `slots`.
CREATE OR REPLACE VIEW v_messages AS SELECT m.id, name AS queue,
  CASE WHEN band <= 0 THEN 'waiting'
    WHEN band = 1 AND due > extract(epoch FROM clock_timestamp()) * 1000 THEN 'scheduled'
    WHEN band < 7 THEN 'ready' WHEN band = 7 THEN 'running' WHEN band < 10 THEN 'failed'
    WHEN band = 10 THEN 'done' ELSE 'cancelled' END AS state,
  m.key, type,
  CASE priority WHEN 0 THEN 'critical' WHEN 1 THEN 'high' WHEN 2 THEN 'normal' ELSE 'low' END AS priority,
  as_text(payload) AS payload,
  (SELECT as_text(coalesce((SELECT string_agg(data, ''::bytea ORDER BY p.id) FROM history p
      WHERE message = m.id AND note = convert_to(h.layout::json ->> 'parts', 'UTF8')), '') || data)
    FROM history h WHERE message = m.id AND attempt = attempts AND kind != 'output' LIMIT 1) AS result,
  attempts,
  (SELECT as_text(note) FROM history h WHERE message = m.id AND kind IN ('failed', 'cancelled') AND band != 10
    ORDER BY h.id DESC LIMIT 1) AS error,
  exit_code, package, "row",
  as_time(enqueued_at) AS enqueued_at, as_time(started_at) AS started_at, as_time(finished_at) AS finished_at,
  as_time(due) AS run_at
FROM messages m JOIN queues q ON q.id = m.queue
JOIN slots s ON s.queue = m.queue AND s.id = m.id AND band IN (-2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
