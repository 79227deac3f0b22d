#!/bin/sh
# Makes the certificates beside this script. They are for loopback tests alone: the key is public.
set -eu
out=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"
: >index
cat >ca.cnf <<END
[ca]
default_ca = own
[own]
database = index
new_certs_dir = .
serial = serial
rand_serial = yes
unique_subject = no
default_md = sha256
policy = any
[any]
commonName = supplied
[authority]
basicConstraints = critical,CA:true
keyUsage = critical,keyCertSign
[loopback]
subjectAltName = DNS:localhost,IP:127.0.0.1
[elsewhere]
subjectAltName = DNS:elsewhere.invalid
END
request() { openssl req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj "/CN=$1" -keyout "$2" -out "$3"; }
sign() { openssl ca -batch -notext -config ca.cnf -keyfile ca.key -startdate 20200101000000Z "$@"; }
request 'qlane test authority' ca.key ca.csr
request 'qlane test server' "$out/server.key" server.csr
sign -in ca.csr -selfsign -extensions authority -enddate 21000101000000Z -out "$out/ca.pem"
sign -in server.csr -cert "$out/ca.pem" -extensions loopback -enddate 21000101000000Z -out "$out/good.pem"
sign -in server.csr -cert "$out/ca.pem" -extensions loopback -enddate 20200102000000Z -out "$out/expired.pem"
sign -in server.csr -cert "$out/ca.pem" -extensions elsewhere -enddate 21000101000000Z -out "$out/misnamed.pem"
