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
