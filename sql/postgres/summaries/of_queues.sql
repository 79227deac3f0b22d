SELECT {summary}
FROM unnest($1::bigint[]) wanted,
  LATERAL (SELECT * FROM summaries WHERE queue = wanted ORDER BY version DESC LIMIT 1) s
