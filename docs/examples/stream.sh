#!/bin/sh
# A stream handler in shell: doubles the number in {"n": 21}.
#   qlane queue add double --stream ./stream.sh
# -r leaves the quotes off the answer, and --unbuffered sends it at once.
exec jq -r --unbuffered '
  ((.payload | fromjson | .n | numbers)? // null) as $n
  | if $n == null then "reject \(.id) the payload has no number n" else "ok \(.id) \($n * 2)" end'
