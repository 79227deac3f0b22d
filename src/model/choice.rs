//! Declares a set of option values once, for the command line, TOML and JSON alike.

/// An enum of words that parse in any letter case. The first variant is its `Default`.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident {
        $first:ident = $first_word:literal $(| $first_alias:literal)*
        $(, $variant:ident = $word:literal $(| $alias:literal)*)* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { #[default] $first, $($variant),* }

        impl $name {
            pub const ALL: &[Self] = &[Self::$first, $(Self::$variant),*];

            pub fn word(self) -> &'static str {
                self.words()[0]
            }

            fn words(self) -> &'static [&'static str] {
                match self {
                    Self::$first => &[$first_word $(, $first_alias)*],
                    $(Self::$variant => &[$word $(, $alias)*]),*
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> std::result::Result<Self, String> {
                let named = |choice: &Self| choice.words().iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
                Self::ALL.iter().copied().find(named).ok_or_else(|| {
                    let words: Vec<_> = Self::ALL.iter().map(|choice| choice.word()).collect();
                    format!("'{}' is not one of {}", $crate::model::text::shorten(text, 40), words.join(", "))
                })
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.word())
            }
        }

        impl clap::ValueEnum for $name {
            fn value_variants<'a>() -> &'a [Self] {
                Self::ALL
            }

            fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
                Some(clap::builder::PossibleValue::new(self.word()).aliases(&self.words()[1..]))
            }
        }

        $crate::model::choice::as_text!($name);
    };
}

/// Serializes a type through `Display`, and reads it through `FromStr` from any scalar.
macro_rules! as_text {
    ($name:ident) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                $crate::model::choice::scalar(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use as_text;
pub(crate) use choice;

/// Reads a string, number or boolean as text, since people write `keep = 30` as well as `"30s"`.
pub fn scalar<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    struct Scalar;

    impl serde::de::Visitor<'_> for Scalar {
        type Value = String;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a string or a number")
        }
        fn visit_str<E>(self, value: &str) -> Result<String, E> {
            Ok(value.to_owned())
        }
        fn visit_bool<E>(self, value: bool) -> Result<String, E> {
            Ok(value.to_string())
        }
        fn visit_i64<E>(self, value: i64) -> Result<String, E> {
            Ok(value.to_string())
        }
        fn visit_u64<E>(self, value: u64) -> Result<String, E> {
            Ok(value.to_string())
        }
        fn visit_f64<E>(self, value: f64) -> Result<String, E> {
            Ok(value.to_string())
        }
    }

    deserializer.deserialize_any(Scalar)
}

choice!(YesNo { Yes = "yes" | "true", No = "no" | "false" });
