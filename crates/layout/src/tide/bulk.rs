//! Whether a text is too large to parse. Its tree takes from 2 to 600 times its bytes, by what they are, so its tokens are
//! weighed first.

use toml_parser::lexer::TokenKind;

/// The longest text that is parsed.
const MOST_BYTES: usize = 32 << 20;
/// The most bytes that its tree may fill. Its lists grow by doubling, so it may ask the system for nearly twice that.
const MOST_MEMORY: usize = 1_100_000_000;

/// The bytes that `toml_edit` was measured to take for any token, and besides that for a value, a list and a table.
const TOKEN: usize = 56;
const VALUE: usize = 180;
const LIST: usize = 560;
const TABLE: usize = 1_100;

/// Which limit a text is past, if any.
pub(super) fn excess(text: &str) -> Option<String> {
    if text.len() > MOST_BYTES {
        return Some(format!("{} MiB", MOST_BYTES >> 20));
    }
    // No byte weighs more than a table, so most texts need no look.
    let is_heavy = text.len() * (TABLE + TOKEN) > MOST_MEMORY && memory(text) > MOST_MEMORY;
    is_heavy.then(|| "about 3,700,000 numbers, or fewer keys, lists and tables".to_owned())
}

fn memory(text: &str) -> usize {
    let (mut sum, mut dots, mut is_in_value, mut depth) = (0, 0, false, 0_usize);
    let mut last = TokenKind::Newline;
    for kind in toml_parser::Source::new(text).lex().map(|token| token.kind()) {
        sum += match kind {
            // A dot is a decimal point, until it turns out to have been in a key.
            TokenKind::Dot => {
                dots += 1;
                TOKEN / 2
            }
            TokenKind::Atom if last == TokenKind::Dot => TOKEN / 2,
            TokenKind::Equals => {
                is_in_value = true;
                TOKEN + VALUE + std::mem::take(&mut dots) * TABLE
            }
            TokenKind::RightSquareBracket if !is_in_value => TOKEN + (std::mem::take(&mut dots) + 1) * TABLE,
            TokenKind::LeftSquareBracket if !is_in_value => TOKEN,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                depth += 1;
                TOKEN + if kind == TokenKind::LeftSquareBracket { LIST } else { TABLE }
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
                TOKEN
            }
            TokenKind::Comma | TokenKind::Newline => {
                (dots, is_in_value) = (0, depth > 0);
                TOKEN
            }
            TokenKind::Whitespace | TokenKind::Comment => TOKEN,
            _ => TOKEN + VALUE,
        };
        last = kind;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weight_of_a_text_is_from_half_to_three_times_what_its_tree_asks_for() {
        let dotted = format!("{{{}a = 1}},", "a.".repeat(20));
        let lists =
            ["1,", "[],", "[1,1],", "\n  [10.5, 20.5, 90, 1.1],", "{},", "{a=1},", "'a',", "\n", &dotted];
        let lists = lists.map(|item| format!("x = [{}]", item.repeat(3_000)));
        let lines: [fn(usize) -> String; 4] = [
            |index| format!("k{index} = 1\n"),
            |index| format!("[t{index}.a.b]\n"),
            |_| "[[track]]\nid = 'a'\nlength = 1.5\n".to_owned(),
            |index| format!("k{index}.a.b = 1\n"),
        ];
        for text in lists.into_iter().chain(lines.map(|line| (0..3_000).map(line).collect())) {
            let parse = || drop(toml_edit::Document::parse(&*text).unwrap());
            let ratio = memory(&text) as f64 / allocation_counter::measure(parse).bytes_max as f64;
            assert!((0.5..3.0).contains(&ratio), "{ratio} for {}", &text[..40]);
        }
    }
}
