-- $1 says whether they last only for the transaction, as they must behind a pooler.
-- Every query is written for its index. Statistics are always out of date here, and would talk the planner out of it.
SELECT set_config(name, value, $1)
FROM (VALUES
  ('search_path', $2), ('enable_seqscan', 'off'), ('enable_bitmapscan', 'off'), ('enable_hashjoin', 'off'),
  ('enable_mergejoin', 'off'), ('enable_material', 'off'), ('enable_memoize', 'off'), ('jit', 'off'),
  ('max_parallel_workers_per_gather', '0'), ('plan_cache_mode', 'force_generic_plan'), ('statement_timeout', '0'),
  ('transaction_timeout', '0'), ('standard_conforming_strings', 'on')
) AS settings (name, value)
WHERE current_setting(name, true) IS NOT NULL
