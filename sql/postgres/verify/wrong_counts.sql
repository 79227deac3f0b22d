SELECT count(DISTINCT queue)
FROM (SELECT band, queue, count(*) AS n FROM slots GROUP BY queue, band) actual
FULL JOIN counts USING (band, queue)
WHERE coalesce(actual.n, 0) <> coalesce(counts.n, 0);

DELETE FROM counts;

INSERT INTO counts (band, queue, n) SELECT band, queue, count(*) FROM slots GROUP BY queue, band
