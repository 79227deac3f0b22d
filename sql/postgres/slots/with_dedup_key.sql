SELECT {slot}, -m.id AS place
FROM (SELECT id FROM messages WHERE queue = $1 AND dedup = $2 ORDER BY id DESC LIMIT $3) m,
  LATERAL (
    SELECT found.* FROM unnest(ARRAY[{every_band}]::bigint[]) each_band,
      LATERAL (SELECT * FROM slots WHERE queue = $1 AND band = each_band AND id = m.id LIMIT 1) found
    LIMIT 1
  ) s
