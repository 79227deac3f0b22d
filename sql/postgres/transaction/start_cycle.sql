-- The same as start_write.sql up to the summaries, which are those of the queues in $1 and of the first $3 queues in
-- each of the stages in $2. Then that stage, whether any message waits for another, and the first expiry.
SELECT (SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint), uid, generation, shut_down,
  (SELECT CASE WHEN is_called THEN last_value ELSE last_value - 1 END FROM ids), format,
  (SELECT id FROM inbox ORDER BY id LIMIT 1) IS NOT NULL, {summary}, stage,
  EXISTS (SELECT FROM edges WHERE open), (SELECT ARRAY[at, message] FROM expiries ORDER BY at, message LIMIT 1)
FROM store, (
  SELECT NULL::bigint AS stage, unnest($1::bigint[] || NULL::bigint) AS queue
  UNION ALL
  SELECT wanted, queue
  FROM unnest($2::bigint[]) wanted, LATERAL (SELECT queue FROM stages WHERE stage = wanted ORDER BY queue LIMIT $3) first
) listed
LEFT JOIN LATERAL (SELECT * FROM summaries WHERE queue = listed.queue ORDER BY version DESC LIMIT 1) s ON true
