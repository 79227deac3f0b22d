INSERT INTO lanes SELECT * FROM unnest(
  $1::bigint[], $2::text[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[]
)
ON CONFLICT (queue, key) DO UPDATE
SET head = excluded.head, size = excluded.size, followers = excluded.followers, floor = excluded.floor
