-- Each band is tried by itself. Given them as a list, the planner may walk the whole queue for each id.
SELECT {slot}, place
FROM unnest($1::bigint[]) WITH ORDINALITY AS wanted (id, place),
  LATERAL (SELECT queue FROM messages WHERE id = wanted.id LIMIT 1) m,
  LATERAL (
    SELECT found.* FROM unnest(ARRAY[{every_band}]::bigint[]) each_band,
      LATERAL (SELECT * FROM slots WHERE queue = m.queue AND band = each_band AND id = wanted.id LIMIT 1) found
    LIMIT 1
  ) s
