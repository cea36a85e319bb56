//! Words for messages: users' names, what they may have meant, and counts.

/// The most characters of a user's text that a message repeats, or that are compared with other names.
const LONGEST: usize = 60;

/// The user's text, cut short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// `1 vehicle` or `2 vehicles`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The name that `wrong` was most likely meant to be, if any is close. Letter case costs nothing.
pub fn nearest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = excerpt(wrong).to_lowercase();
    let length = wrong.chars().count();
    let close = names.into_iter().filter_map(|name| {
        let folded = excerpt(name).to_lowercase();
        let distance = strsim::osa_distance(&wrong, &folded);
        let part = length.min(folded.len()) >= 3 && (folded.contains(&wrong) || wrong.contains(&folded));
        // Two slips in a short word are too many, unless it starts right and is as long.
        let alike = length == 3 && folded.len() == 3 && folded.chars().next() == wrong.chars().next();
        (part || alike || distance <= length.div_ceil(3)).then_some((distance, name))
    });
    close.min().map(|(_, name)| name)
}

/// Writes the fix for each unknown name in a file. It compares a bounded number of names in all, so that a
/// file with thousands of ids and thousands of mistakes is still read in linear time.
#[derive(Debug)]
pub struct Speller {
    comparisons_left: usize,
}

impl Default for Speller {
    fn default() -> Self {
        Self { comparisons_left: 200_000 }
    }
}

impl Speller {
    /// "did you mean" the nearest name; failing that, the names to choose from if they are few.
    pub fn fix<'a>(&mut self, wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
        let names: Vec<_> = names.into_iter().take(self.comparisons_left).collect();
        self.comparisons_left -= names.len();
        if let Some(name) = nearest(wrong, names.iter().copied()) {
            return Some(format!("did you mean `{}`?", excerpt(name)));
        }
        (self.comparisons_left > 0 && (1..=48).contains(&names.len())).then(|| {
            let quoted: Vec<_> = names.iter().map(|name| format!("`{}`", excerpt(name))).collect();
            format!("choose from {}", quoted.join(", "))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_name_that_was_meant() {
        assert_eq!(nearest("oke", ["ash", "oak"]), Some("oak"));
        let names = ["length", "heading", "radius", "box-van", "at"];
        for (wrong, right) in
            [("lenght", "length"), ("HEADING", "heading"), ("boxvan", "box-van"), ("rad", "radius")]
        {
            assert_eq!(nearest(wrong, names), Some(right));
        }
        assert_eq!(nearest("colour", names), None);
    }

    #[test]
    fn lists_the_choices_when_none_is_close() {
        let fix = Speller::default().fix("sideways", ["left", "right"]);
        assert_eq!(fix.as_deref(), Some("choose from `left`, `right`"));
    }

    #[test]
    fn cuts_long_text_between_characters() {
        assert_eq!(excerpt(&"é".repeat(1000)), "é".repeat(60) + "…");
    }
}
