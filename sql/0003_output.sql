-- A worker of format 2 that is still running would cut output without saying so. It reads `is_shut_down` as a
-- number in every transaction, so text there makes it exit.
ALTER TABLE file RENAME COLUMN is_shut_down TO halted;
ALTER TABLE file ADD COLUMN is_shut_down TEXT DEFAULT 'upgraded';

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
