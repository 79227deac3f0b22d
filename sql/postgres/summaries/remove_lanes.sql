DELETE FROM lanes
USING unnest($1::bigint[], $2::text[]) AS old (queue, key),
  LATERAL (SELECT ctid FROM lanes WHERE queue = old.queue AND key = old.key COLLATE "C" LIMIT 1) found
WHERE lanes.ctid = found.ctid
