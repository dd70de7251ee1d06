//! Media queries, as a desktop screen answers them.

use cssparser::{ParseError, Parser, Token};

use super::style::size;

const SCREEN: [(&str, f32); 4] =
    [("width", 1280.0), ("height", 800.0), ("device-width", 1280.0), ("device-height", 800.0)];
const PREFERENCES: &[(&str, &str)] = &[
    ("orientation", "landscape"),
    ("hover", "hover"),
    ("pointer", "fine"),
    ("prefers-color-scheme", "light"),
    ("prefers-reduced-motion", "no-preference"),
    ("scripting", "enabled"),
];
const MAX_DEPTH: usize = 8;

pub fn applies(queries: &str) -> bool {
    let holds = |parser: &mut Parser| Ok::<_, ParseError<()>>(condition(parser, 0));
    Parser::new(queries).parse_comma_separated_ignoring_errors(holds).contains(&true)
}

/// Media types and bracketed terms, joined by "and" or by "or", perhaps after a "not".
fn condition(parser: &mut Parser, depth: usize) -> bool {
    let (mut terms, mut is_negated, mut is_any) = (Vec::new(), false, false);
    while let Ok(token) = parser.next() {
        match token {
            Token::Ident(word) => cssparser::match_ignore_ascii_case! { word,
                "not" => is_negated = true,
                "or" => is_any = true,
                "and" | "only" => {},
                "screen" | "all" => terms.push(true),
                _ => terms.push(false),
            },
            Token::ParenthesisBlock if depth < MAX_DEPTH => {
                let term = parser.parse_nested_block(|parser| {
                    Ok::<_, ParseError<()>>(parser.try_parse(feature).unwrap_or_else(|()| condition(parser, depth + 1)))
                });
                terms.push(term.unwrap_or(false));
            }
            _ => terms.push(false),
        }
    }
    is_negated != if is_any { terms.contains(&true) } else { !terms.contains(&false) }
}

/// `min-width: 40em`, `orientation: portrait`, or a range such as `400px < width <= 900px`.
fn feature(parser: &mut Parser) -> Result<bool, ()> {
    let tokens: Vec<Token> = std::iter::from_fn(|| parser.next().ok().cloned()).collect();
    let screen = |name: &str| SCREEN.iter().find(|(known, _)| name.eq_ignore_ascii_case(known)).map(|&(_, size)| size);
    let value = |token: &Token| if let Token::Ident(name) = token { screen(name) } else { size(token) };
    match &tokens[..] {
        _ if tokens.contains(&Token::ParenthesisBlock) => Err(()),
        [Token::Ident(name), Token::Colon, Token::Ident(wanted)] => Ok(PREFERENCES.contains(&(name, wanted))),
        [Token::Ident(name), Token::Colon, limit] => {
            let (bound, name) = name.split_at_checked(4).ok_or(())?;
            let holds = |(own, limit)| if bound.eq_ignore_ascii_case("min-") { own >= limit } else { own <= limit };
            Ok(screen(name).zip(size(limit)).is_some_and(holds))
        }
        [first, rest @ ..] => {
            let (mut left, mut holds) = (value(first).ok_or(())?, true);
            for comparison in rest.split_inclusive(|token| !matches!(token, Token::Delim(_))) {
                let (right, signs) = comparison.split_last().ok_or(())?;
                let right = value(right).ok_or(())?;
                let sign = if left < right {
                    '<'
                } else if left > right {
                    '>'
                } else {
                    '='
                };
                (left, holds) = (right, holds && signs.contains(&Token::Delim(sign)));
            }
            Ok(holds)
        }
        [] => Err(()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn queries() {
        for query in
            ["only screen and (min-width: 40em)", "not print", "(400px < width <= 1280px)", "print, (width>=768px)"]
        {
            assert!(super::applies(query), "{query}");
        }
        for query in [
            "print",
            "(max-width: 600px)",
            "not all and (min-width: 9px)",
            "(width < 1280px)",
            "(prefers-color-scheme: dark)",
        ] {
            assert!(!super::applies(query), "{query}");
        }
    }
}
