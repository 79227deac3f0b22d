WITH actual AS (SELECT band, queue, count(*) AS n FROM slots GROUP BY queue, band),
  too_few AS (SELECT band, queue, n FROM actual EXCEPT SELECT band, queue, n FROM counts),
  too_many AS (SELECT band, queue, n FROM counts EXCEPT SELECT band, queue, n FROM actual)
SELECT count(*) FROM (SELECT queue FROM too_few UNION SELECT queue FROM too_many);

DELETE FROM counts;

INSERT INTO counts (band, queue, n) SELECT band, queue, count(*) FROM slots GROUP BY queue, band
