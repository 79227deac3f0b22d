SELECT count(*) FROM summaries t
WHERE paused_on IS NOT NULL AND NOT EXISTS (SELECT FROM slots WHERE queue = t.queue AND id = paused_on AND band < {done});

UPDATE summaries t SET paused_on = NULL
WHERE NOT EXISTS (SELECT FROM slots WHERE queue = t.queue AND id = paused_on AND band < {done})
