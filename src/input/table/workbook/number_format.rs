//! What a cell's format code, such as `00000` or `h:mm`, says about the number in it.

/// One of the parts of a code that `;` separates.
#[derive(Clone, Debug, Default)]
struct Section {
    /// As in `[<=99999]`, without the brackets.
    condition: Option<String>,
    /// In lower case, without quoted or escaped text and what is in brackets.
    symbols: String,
    /// Zeros that are written as text before the digits, as in `"0"#`.
    literal_zeros: usize,
}

impl Section {
    fn add_literal(&mut self, literal: char) {
        if self.symbols.is_empty() {
            self.literal_zeros = if literal == '0' { self.literal_zeros + 1 } else { 0 };
        }
    }

    fn applies_to(&self, number: f64) -> bool {
        let Some(condition) = &self.condition else { return true };
        let limit = condition.trim_start_matches(['<', '=', '>']);
        let sign = match limit.trim().parse().ok().and_then(|limit| number.partial_cmp(&limit)) {
            Some(std::cmp::Ordering::Less) => '<',
            Some(std::cmp::Ordering::Greater) => '>',
            _ => '=',
        };
        condition.contains(sign)
    }
}

#[derive(Clone, Debug, Default)]
pub struct NumberFormat(Vec<Section>);

impl NumberFormat {
    pub fn parse(code: &str) -> Self {
        let mut sections = Vec::new();
        let mut section = Section::default();
        // Excel allows no longer code, and this one is consulted for every cell.
        let mut chars = code.chars().take(255);
        while let Some(symbol) = chars.next() {
            match symbol {
                '"' => chars.by_ref().take_while(|c| *c != '"').for_each(|c| section.add_literal(c)),
                '\\' => chars.next().into_iter().for_each(|c| section.add_literal(c)),
                // These pad with the next character.
                '_' | '*' => drop(chars.next()),
                '[' => {
                    let inside: String = chars.by_ref().take_while(|c| *c != ']').collect();
                    if inside.starts_with(['<', '=', '>']) {
                        section.condition = Some(inside);
                    }
                }
                ';' => sections.push(std::mem::take(&mut section)),
                _ => section.symbols.push(symbol.to_ascii_lowercase()),
            }
        }
        sections.push(section);
        Self(sections)
    }

    fn symbols(&self) -> &str {
        self.0.first().map_or("", |section| &section.symbols)
    }

    /// Whether it shows a plain number, although a unit's letters, as in `0.00 USD`, also stand for parts of a date.
    pub fn is_amount(&self) -> bool {
        let before_fraction = self.symbols().split_once("s.0").map_or(self.symbols(), |(before, _)| before);
        before_fraction.contains(['0', '#', '?']) || before_fraction.contains("general ")
    }

    /// Whether it shows a time without a date.
    pub fn is_time(&self) -> bool {
        self.symbols().contains(['h', 's']) && !self.symbols().contains(['y', 'd'])
    }

    /// How many zeros are shown before a number whose whole part has so many digits.
    pub fn leading_zeros(&self, number: f64, digits: usize) -> usize {
        let Some(section) = self.0.iter().find(|section| section.applies_to(number)) else { return 0 };
        // Percentages, exponents and fractions show other digits than the number's own.
        if ["%", "e+", "e-", "?"].iter().any(|symbol| section.symbols.contains(symbol)) {
            return 0;
        }
        // Several points separate groups, as in `000.000.000-00`.
        let whole = section.symbols.split_once('.').filter(|(_, rest)| !rest.contains('.'));
        let places =
            whole.map_or(section.symbols.as_str(), |(whole, _)| whole).chars().filter(|c| matches!(c, '0' | '#'));
        section.literal_zeros + places.rev().skip(digits).filter(|place| *place == '0').count()
    }
}
