-- For each band that slots have entered or left, with the lowest id that entered.
INSERT INTO floors (queue, band, id)
SELECT queue, band, coalesce(
  (SELECT id FROM slots s
    WHERE s.queue = changed.queue AND s.band = changed.band
      AND id >= least(lowest, (SELECT id FROM floors f WHERE f.queue = changed.queue AND f.band = changed.band))
    ORDER BY id LIMIT 1),
  9223372036854775807)
FROM unnest($1::bigint[], $2::bigint[], $3::bigint[]) AS changed (queue, band, lowest)
ON CONFLICT (queue, band) DO UPDATE SET id = excluded.id WHERE floors.id <> excluded.id
