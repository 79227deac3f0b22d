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
[plain]
basicConstraints = critical,CA:true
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

# As `openssl req -x509` makes them: marked as an authority, with the host only in the common name.
plain() {
    name=$1 host=$2
    shift 2
    openssl req -new -key "$out/server.key" -subj "/CN=$host" -out plain.csr
    openssl ca -batch -notext -config ca.cnf -keyfile "$out/server.key" -selfsign -in plain.csr \
        -startdate 20200101000000Z -out "$out/$name.pem" "$@"
}
plain self-signed 127.0.0.1 -extensions plain -enddate 21000101000000Z
plain self-signed-expired 127.0.0.1 -extensions plain -enddate 20200102000000Z
plain self-signed-misnamed elsewhere.invalid -extensions plain -enddate 21000101000000Z
plain self-signed-alt-name elsewhere.invalid -extensions loopback -enddate 21000101000000Z
plain self-signed-alt-misnamed 127.0.0.1 -extensions elsewhere -enddate 21000101000000Z
