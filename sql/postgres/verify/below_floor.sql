SELECT count(*) FROM slots s LEFT JOIN floors f USING (queue, band) WHERE f.id IS NULL OR s.id < f.id;

DELETE FROM floors;

INSERT INTO floors SELECT queue, band, min(id) FROM slots GROUP BY queue, band
