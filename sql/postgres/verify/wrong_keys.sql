SELECT count(*) FROM slots s JOIN messages m USING (id) WHERE s.key IS DISTINCT FROM m.key;

UPDATE slots s SET key = m.key FROM messages m WHERE m.id = s.id AND s.key IS DISTINCT FROM m.key
