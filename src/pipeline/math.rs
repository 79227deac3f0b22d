//! SQLite's math functions, which generated columns and expressions may use.
//!
//! The bundled library is built without them, and a build flag would not reach an install from git or a package.

use std::f64::consts::PI;

use rusqlite::{
    Connection,
    functions::{Context, FunctionFlags},
    types::{Value, ValueRef},
};

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

/// These give an integer back as it is.
const ROUNDING: &[(&str, Unary)] =
    &[("ceil", f64::ceil), ("ceiling", f64::ceil), ("floor", f64::floor), ("trunc", f64::trunc)];

const UNARY: &[(&str, Unary)] = &[
    ("acos", f64::acos),
    ("acosh", f64::acosh),
    ("asin", f64::asin),
    ("asinh", f64::asinh),
    ("atan", f64::atan),
    ("atanh", f64::atanh),
    ("cos", f64::cos),
    ("cosh", f64::cosh),
    ("degrees", f64::to_degrees),
    ("exp", f64::exp),
    ("ln", |x| positive(x).ln()),
    ("log", |x| positive(x).log10()),
    ("log10", |x| positive(x).log10()),
    ("log2", |x| positive(x).log2()),
    ("radians", f64::to_radians),
    ("sin", f64::sin),
    ("sinh", f64::sinh),
    ("sqrt", f64::sqrt),
    ("tan", f64::tan),
    ("tanh", f64::tanh),
];

const BINARY: &[(&str, Binary)] = &[
    ("atan2", f64::atan2),
    ("log", |base, x| positive(x).ln() / positive(base.ln())),
    ("mod", |x, y| x % y),
    ("pow", f64::powf),
    ("power", f64::powf),
];

/// Adds the functions to a connection. SQLite turns a result that is not a number into NULL.
pub fn register(connection: &Connection) -> rusqlite::Result<()> {
    // A schema may use only functions that have both of these properties.
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC | FunctionFlags::SQLITE_INNOCUOUS;
    connection.create_scalar_function("pi", 0, flags, |_| Ok(PI))?;
    for &(name, round) in ROUNDING {
        connection.create_scalar_function(name, 1, flags, move |call| match number(call, 0) {
            Value::Real(x) => Ok(Value::Real(round(x))),
            other => Ok(other),
        })?;
    }
    for &(name, function) in UNARY {
        connection.create_scalar_function(name, 1, flags, move |call| Ok(real(call, 0).map(function)))?;
    }
    for &(name, function) in BINARY {
        connection.create_scalar_function(name, 2, flags, move |call| match (real(call, 0), real(call, 1)) {
            (Some(x), Some(y)) => Ok(Some(function(x, y))),
            _ => Ok(None),
        })?;
    }
    Ok(())
}

/// The logarithm of 0 is NULL in SQLite, and not an infinity.
fn positive(x: f64) -> f64 {
    if x > 0.0 { x } else { f64::NAN }
}

/// An argument as an integer or a real. Text counts if all of it is a number, and anything else is NULL.
fn number(call: &Context, index: usize) -> Value {
    match call.get_raw(index) {
        ValueRef::Integer(x) => Value::Integer(x),
        ValueRef::Real(x) => Value::Real(x),
        ValueRef::Text(bytes) => parse(str::from_utf8(bytes.trim_ascii()).unwrap_or_default()),
        ValueRef::Null | ValueRef::Blob(_) => Value::Null,
    }
}

fn parse(text: &str) -> Value {
    if let Ok(x) = text.parse() {
        return Value::Integer(x);
    }
    match text.parse() {
        // Rust also reads "inf" and "nan", which have no digit.
        Ok(x) if text.contains(|c: char| c.is_ascii_digit()) => Value::Real(x),
        _ => Value::Null,
    }
}

fn real(call: &Context, index: usize) -> Option<f64> {
    match number(call, index) {
        Value::Integer(x) => Some(x as f64),
        Value::Real(x) => Some(x),
        _ => None,
    }
}
