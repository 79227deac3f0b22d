-- Each lane's record beside what its members' slots say. $2 is the queue's order.
WITH members AS (
  SELECT CASE $2 WHEN 'key' THEN key WHEN 'strict' THEN '' END AS lane, band, id
  FROM slots
  WHERE queue = $1 AND band <= {held}
  UNION ALL
  -- So that a record without members is listed too.
  SELECT key, NULL, NULL FROM lanes WHERE queue = $1
)
SELECT head, size, followers, floor, found.*
FROM (
  SELECT lane,
    count(id) FILTER (WHERE band = {waiting}), min(id) FILTER (WHERE band = {waiting}),
    count(id) FILTER (WHERE band = {running}), min(id) FILTER (WHERE band = {running}),
    count(id) FILTER (WHERE band NOT IN ({waiting}, {running})), min(id) FILTER (WHERE band NOT IN ({waiting}, {running}))
  FROM members
  WHERE lane IS NOT NULL
  GROUP BY lane
) found
LEFT JOIN lanes ON queue = $1 AND key = lane
