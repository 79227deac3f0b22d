//! What `qlane serve` parses itself: signatures, labels, and files of secrets. The input is header lines, an empty
//! line, and a body.

#![no_main]

use http::{HeaderMap, HeaderName, HeaderValue};
use qlane_fuzz::{
    accepted,
    model::{Scheme, Timestamp, text},
    verify::{self, Labels, Proof},
};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let end = data.windows(2).position(|pair| pair == b"\n\n").unwrap_or(data.len());
    let (head, body) = data.split_at(end);
    let header = |line: &[u8]| {
        let (name, value) = line.split_at(line.iter().position(|byte| *byte == b' ')?);
        Some((HeaderName::from_bytes(name).ok()?, HeaderValue::from_bytes(value).ok()?))
    };
    let headers: HeaderMap = head.split(|byte| *byte == b'\n').take(100).filter_map(header).collect();
    let secrets = ["whsec_bm8gaW5wdXQgaGFzIHRoaXMga2V5IGluIGl0".to_owned()];
    for &scheme in Scheme::ALL {
        if let Ok(proof) = Proof::read(scheme, &headers, Timestamp(1000)) {
            assert!(proof.check(&secrets, body).is_err());
        }
        let Labels { key, kind, delivery } = Labels::read(scheme, &headers, body);
        [key, kind, delivery].iter().flatten().for_each(|label| text::check_field("label", label).unwrap());
        accepted(scheme.secrets(&String::from_utf8_lossy(body)));
    }
    verify::slack_challenge(body);
});
