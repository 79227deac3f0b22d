INSERT INTO claims SELECT * FROM unnest(
  $1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[]
)
ON CONFLICT (id) DO UPDATE SET expires = excluded.expires, cancels = excluded.cancels
