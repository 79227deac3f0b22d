-- What start.sql reads, and all else that a write is known to need: the queue named $1, and the summaries of that, of
-- the queues in $2, and of the first $4 queues in each of the stages in $3. Only a cycle names any stages.
-- The first row also has what is running in the ranges of ids that $5 to $7 give, as slots/running.sql would read it.
WITH header AS MATERIALIZED (
  SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint AS now, uid, generation, shut_down,
    (SELECT CASE WHEN is_called THEN last_value ELSE last_value - 1 END FROM ids), format,
    (SELECT id FROM inbox ORDER BY id LIMIT 1) IS NOT NULL AS has_inbox_rows,
    CASE WHEN cardinality($3::bigint[]) > 0 THEN EXISTS (SELECT FROM edges WHERE open) END AS has_open_edges,
    CASE WHEN cardinality($3) > 0 THEN (SELECT ARRAY[at, message] FROM expiries ORDER BY at, message LIMIT 1) END,
    q.id, name, stopped, definition
  FROM store LEFT JOIN queues q ON name = $1
)
SELECT header.*, stage, {summary},
  CASE WHEN row_number() OVER () = 1 THEN (
    SELECT json_agg(json_build_array(batch.queue, id, claim, cancel, rare::json))::text
    FROM unnest($5::bigint[], $6::bigint[], $7::bigint[]) AS batch (queue, first, last),
      LATERAL (
        SELECT * FROM slots WHERE queue = batch.queue AND band = {running} AND id BETWEEN batch.first AND batch.last OFFSET 0
      ) slot
  ) END
FROM header
LEFT JOIN LATERAL (
  SELECT NULL::bigint AS stage, unnest($2::bigint[] || header.id) AS queue
  UNION ALL
  SELECT wanted, queue
  FROM unnest($3) wanted, LATERAL (SELECT queue FROM stages WHERE stage = wanted ORDER BY queue LIMIT $4) first
) listed ON true
LEFT JOIN LATERAL (SELECT * FROM summaries WHERE queue = listed.queue ORDER BY version DESC LIMIT 1) s ON true
