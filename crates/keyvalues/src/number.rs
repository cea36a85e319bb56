//! Numbers as C's `atof` reads them, since that is what the engine makes of `187,5` or `yes`.

/// The number that the text starts with, or 0. It is always finite.
pub fn number(text: &str) -> f64 {
    let text = text.trim_start();
    let bytes = text.as_bytes();
    let digits = |from: usize| from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let past = |at: usize, marks: &[u8]| at + usize::from(bytes.get(at).is_some_and(|it| marks.contains(it)));
    let mut end = digits(past(digits(past(0, b"+-")), b"."));
    if past(end, b"eE") > end {
        let exponent = past(end + 1, b"+-");
        if digits(exponent) > exponent {
            end = digits(exponent);
        }
    }
    text[..end].parse().ok().filter(|number: &f64| number.is_finite()).unwrap_or(0.0)
}

/// The whole part of [`number`].
pub fn integer(text: &str) -> i64 {
    number(text) as i64
}

/// The numbers of a list such as `1 2 3`, `[1 2 3] 4` or `(1 2 3) (4 5 6)`.
pub fn numbers(text: &str) -> impl Iterator<Item = f64> {
    words(text).map(number)
}

/// The first word of such a list that is not wholly a finite number, such as `nan`, `-1.#IND` or `187,5`.
pub fn first_non_number(text: &str) -> Option<&str> {
    // Nearly every list is this plain, and is spared a second parse.
    if text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'-' | b'.' | b'(' | b')' | b'[' | b']')) {
        return None;
    }
    words(text).find(|word| !word.parse().is_ok_and(f64::is_finite))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |character: char| character.is_whitespace() || "()[]{}".contains(character);
    text.split(is_gap).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_as_much_as_is_a_number() {
        let cases = [("187,5", 187.0), ("yes", 0.0), (" -.5x", -0.5), ("1e3", 1e3), ("2e", 2.0), ("3.", 3.0)];
        for (text, expected) in cases.into_iter().chain(["", "-", "nan", "1e999"].map(|text| (text, 0.0))) {
            assert_eq!(number(text), expected, "{text}");
        }
        assert_eq!(Vec::from_iter(numbers("[1 0 -2.5](4)")), [1.0, 0.0, -2.5, 4.0]);
    }
}
