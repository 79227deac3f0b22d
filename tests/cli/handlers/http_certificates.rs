//! Servers whose own certificate is in `--ca-file`.

use super::{http::posting, kit::*, web::Web};
use crate::support::{Sandbox, project_file, quote};

fn trusting(web: &Web, certificate: &str) -> Sandbox {
    let file = project_file(&format!("tests/data/tls/{certificate}.pem"));
    let s = posting(web, &format!("--retry none --ca-file {}", quote(file.to_str().unwrap())));
    load(&s, "x");
    s
}

#[test]
fn a_self_signed_certificate_is_trusted_under_its_common_name_or_an_alternative_one() {
    for certificate in ["self-signed", "self-signed-alt-name"] {
        let web = Web::with_certificate(certificate);
        trusting(&web, certificate).drain(0);
        assert_eq!(web.requests().len(), 1);
    }
}

#[test]
fn a_self_signed_certificate_must_be_the_trusted_one_be_in_date_and_name_the_host() {
    for (served, trusted, error) in [
        ("self-signed", "ca", "--ca-file"),
        ("self-signed-expired", "self-signed-expired", "expired"),
        ("self-signed-misnamed", "self-signed-misnamed", "not valid for name"),
        ("self-signed-alt-misnamed", "self-signed-alt-misnamed", "not valid for name"),
    ] {
        let web = Web::with_certificate(served);
        let s = trusting(&web, trusted);
        s.drain(5);
        assert_error(&s, 1, error);
        assert!(web.requests().is_empty());
    }
}
