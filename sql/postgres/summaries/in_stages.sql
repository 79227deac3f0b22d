SELECT {summary}
FROM (SELECT DISTINCT queue FROM stages WHERE stage = ANY ($1::bigint[])) listed,
  LATERAL (SELECT * FROM summaries WHERE queue = listed.queue ORDER BY version DESC LIMIT 1) s
