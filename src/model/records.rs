//! How the payload of a message of `qlane each` holds the records of its command.

/// Between the records of one command, with `-n`. No argument can hold it.
pub const BETWEEN_RECORDS: u8 = 0;
/// Between the values of one record, from several `:::` groups.
pub const BETWEEN_VALUES: u8 = 0x1f;

pub fn of(payload: &[u8]) -> impl Iterator<Item = &[u8]> {
    payload.split(|byte| *byte == BETWEEN_RECORDS)
}

/// The records and their values, with spaces between them.
pub fn readable(payload: &[u8]) -> Vec<u8> {
    payload.iter().map(|byte| if [BETWEEN_RECORDS, BETWEEN_VALUES].contains(byte) { b' ' } else { *byte }).collect()
}
