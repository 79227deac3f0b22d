-- What start.sql reads, whether the inbox has rows, the queue named $1, and the summaries of that and of those in $2.
SELECT (SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint), uid, generation, shut_down,
  (SELECT CASE WHEN is_called THEN last_value ELSE last_value - 1 END FROM ids), format,
  (SELECT id FROM inbox ORDER BY id LIMIT 1) IS NOT NULL, {summary}, q.id, name, stopped, definition
FROM store LEFT JOIN queues q ON name = $1
CROSS JOIN unnest($2::bigint[] || q.id) wanted
LEFT JOIN LATERAL (SELECT * FROM summaries WHERE queue = wanted ORDER BY version DESC LIMIT 1) s ON true
