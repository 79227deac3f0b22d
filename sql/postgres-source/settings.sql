-- For the transaction alone, as a pooler needs. The first ones fix how values are written as text.
SET LOCAL DateStyle = 'ISO, YMD'; SET LOCAL TimeZone = 'UTC'; SET LOCAL IntervalStyle = 'postgres';
SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = 'hex'; SET LOCAL standard_conforming_strings = on;
-- A query that a policy would filter fails instead.
SET LOCAL row_security = off;
-- The application's statements queue up behind one of ours that waits, so ours give up early. That also makes qlane
-- the one to back out of a deadlock.
SET LOCAL lock_timeout = '100ms';
-- A frozen qlane loses its locks.
SET LOCAL idle_in_transaction_session_timeout = '10s';
SET LOCAL jit = off; SET LOCAL max_parallel_workers_per_gather = 0;
