-- Naming every band lets the search use the primary key of `slots`.
SELECT {slot}, place
FROM unnest($1::bigint[]) WITH ORDINALITY AS wanted (id, place),
  LATERAL (SELECT queue FROM messages WHERE id = wanted.id LIMIT 1) m,
  LATERAL (SELECT * FROM slots WHERE queue = m.queue AND band IN ({every_band}) AND id = wanted.id LIMIT 1) s
