-- What settling a batch reads, to see whether each result still counts. There is one range of ids for each place.
SELECT id, claim, cancel, rare, batch.queue
FROM unnest($1::bigint[], $2::bigint[], $3::bigint[]) AS batch (queue, first, last),
  LATERAL (
    SELECT * FROM slots WHERE queue = batch.queue AND band = {running} AND id BETWEEN batch.first AND batch.last OFFSET 0
  ) s
