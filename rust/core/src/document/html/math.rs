//! MathML as one line of text, in which 10⁵ keeps its value.

use super::tree::{Id, Tree};

/// A longer formula that the page hides is not believed to be the twin of what it shows.
const MAX_TWIN_BYTES: usize = 300;

pub fn linear(tree: &Tree, id: Id) -> String {
    let Some(name) = &tree.node(id).name else { return tree.text(id).trim().to_owned() };
    let mut parts: Vec<String> = tree.children(id).map(|child| linear(tree, child)).collect();
    parts.retain(|part| !part.is_empty());
    let grouped = |part: &String| {
        let is_simple = part.trim_start_matches(['-', '−']).chars().all(|c| c.is_alphanumeric() || c == '.');
        if is_simple { part.replace('−', "-") } else { format!("({part})") }
    };
    match (&**name, &parts[..]) {
        ("annotation" | "annotation-xml" | "mphantom" | "script" | "style", _) => String::new(),
        _ if tree.attribute(id, "style").is_some_and(|style| style.contains("none") || style.contains("hidden")) => {
            String::new()
        }
        ("msup", [base, power]) if power == "∘" => format!("{base}°"),
        ("msup" | "mover", [base, power]) => format!("{base}^{}", grouped(power)),
        ("msub" | "munder", [base, index]) => format!("{base}_{}", grouped(index)),
        ("msubsup" | "munderover", [base, index, power]) => format!("{base}_{}^{}", grouped(index), grouped(power)),
        ("mfrac", [above, below]) => format!("{}/{}", grouped(above), grouped(below)),
        ("msqrt", _) => format!("√{}", grouped(&parts.concat())),
        ("mroot", [base, degree]) => format!("{}^(1/{degree})", grouped(base)),
        ("mspace", _) => " ".to_owned(),
        ("mtable" | "mtr", _) => parts.join(", "),
        _ => parts.iter().fold(String::new(), |line, part| {
            let would_glue =
                line.ends_with(|c: char| c.is_ascii_digit()) && part.starts_with(|c: char| c.is_ascii_digit());
            line + if would_glue { " " } else { "" } + part
        }),
    }
}

/// KaTeX, MathJax and MediaWiki give a formula twice: as MathML that is hidden, and as a picture that is not text.
pub fn twin(tree: &Tree, element: Id) -> Option<String> {
    let elements = |id: Id| tree.children(id).filter(|&child| tree.node(child).name.is_some()).take(3);
    let [first, second] = elements(element).collect::<Vec<_>>()[..] else { return None };
    let is_picture = |id: Id| {
        tree.attribute(id, "aria-hidden") == Some("true") && (tree.is(id, "img") || tree.node(id).first_child != 0)
    };
    let holder = [(first, second), (second, first)].into_iter().find(|&(_, other)| is_picture(other))?.0;
    let math = [holder].into_iter().chain(elements(holder)).find(|&id| tree.is(id, "math"))?;
    let is_alone =
        tree.children(element).all(|child| tree.node(child).name.is_some() || tree.text(child).trim().is_empty());
    Some(linear(tree, math)).filter(|formula| is_alone && formula.len() <= MAX_TWIN_BYTES)
}
