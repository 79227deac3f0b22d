-- Losing a beat in a crash does no harm, so it is not synced.
INSERT INTO leases (worker, length, beat, beat_at) VALUES ($1, $2, 0, clock_timestamp())
ON CONFLICT (worker) DO UPDATE SET beat = leases.beat + 1, beat_at = excluded.beat_at
RETURNING set_config('synchronous_commit', 'off', true)
