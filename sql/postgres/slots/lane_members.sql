-- One search for each place in the arrays. The empty key is the strict lane's, which has every message.
-- The index of keys leaves running messages out, and so does this, except from the strict lane.
SELECT {slot}, search.place
FROM unnest(
  $2::text[], $3::bigint[], $4::bigint[], $5::bigint[]
) WITH ORDINALITY AS search (key, band, after, most, place),
  LATERAL (
    (SELECT * FROM slots
      WHERE search.key <> '' AND queue = $1 AND key = search.key COLLATE "C" AND band = search.band AND id > search.after
        AND band <> {running}
      ORDER BY key, band, id LIMIT search.most)
    UNION ALL
    (SELECT * FROM slots
      WHERE search.key = '' AND queue = $1 AND band = search.band AND id > search.after
      ORDER BY id LIMIT search.most)
  ) s
