SELECT count(*) FROM slots s
WHERE band = {running} AND (claim IN (
  SELECT (one ->> 'id')::bigint FROM summaries, json_array_elements(claims::json) one)) IS NOT TRUE;

-- The ready bands are in the order of the priorities.
UPDATE slots s SET band = {critical} + priority, claim = NULL
WHERE band = {running} AND (claim IN (
  SELECT (one ->> 'id')::bigint FROM summaries, json_array_elements(claims::json) one)) IS NOT TRUE
