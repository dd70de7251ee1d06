//! Feeds html5gum's tokens to html5ever's tree builder, leaving out what is never shown.

use html5ever::interface::TreeSink;
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{Doctype, Tag, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{Attribute, LocalName, QualName, local_name, ns};
use html5gum::{Emitter, State, Tokenizer};

use super::Extent;
use super::input::Input;
use super::tree::{Builder, Handle, LINKED_DATA, MAX_DEPTH, NAME_END, Tree, VALUE_END};
use crate::text::limits::check_limit;
use crate::{Error, Result};

/// Misnested formatting tags are copied into every later block, so a small page can ask for a vast tree.
const MAX_TREE_BYTES_PER_BYTE: usize = 24;
const TREE_ALLOWANCE_BYTES: usize = 4 << 20;

pub fn parse(html: &str, extent: Extent) -> Result<Tree> {
    let builder = TreeBuilder::new(Builder::new(html.len()), TreeBuilderOpts::default());
    let max_size = TREE_ALLOWANCE_BYTES + MAX_TREE_BYTES_PER_BYTE * html.len();
    let feed = Feed {
        builder: &builder,
        max_size,
        pending: Pending { keeps_breaks: extent == Extent::Markdown, ..Pending::default() },
    };
    if let Some(Ok(refusal)) = Tokenizer::new_with_emitter(Input::new(html), feed).next() {
        return Err(refusal);
    }
    Ok(builder.sink.finish())
}

#[derive(Default)]
struct Pending {
    text: Vec<u8>,
    in_script: bool,
    /// Whether white space may be more than indentation: in Markdown, and from the first preformatted element on.
    keeps_breaks: bool,
    /// When the last tag was that of a block, whether it was an end tag.
    last_block: Option<bool>,
    name: Vec<u8>,
    last_start_name: Vec<u8>,
    is_end: bool,
    self_closing: bool,
    attributes: Vec<u8>,
    attribute_start: usize,
    skip_value: bool,
    is_address: bool,
    refusal: Option<Error>,
}

struct Feed<'a> {
    builder: &'a TreeBuilder<Handle, Builder>,
    max_size: usize,
    pending: Pending,
}

fn utf8(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or("\u{fffd}")
}

/// The commonest.
#[rustfmt::skip]
fn is_block(name: &LocalName) -> bool {
    matches!(*name, local_name!("div") | local_name!("p") | local_name!("ul") | local_name!("ol") | local_name!("li")
        | local_name!("section") | local_name!("article") | local_name!("tr") | local_name!("td"))
}

/// The tree builder may make copies of these, so it needs their attributes itself.
#[rustfmt::skip]
fn is_formatting(name: &LocalName) -> bool {
    matches!(*name, local_name!("a") | local_name!("b") | local_name!("big") | local_name!("code") | local_name!("em")
        | local_name!("font") | local_name!("i") | local_name!("nobr") | local_name!("s") | local_name!("small")
        | local_name!("strike") | local_name!("strong") | local_name!("tt") | local_name!("u"))
}

impl Feed<'_> {
    fn send(&mut self, token: Token) -> TokenSinkResult<Handle> {
        let result = self.builder.process_token(token, 1);
        let sink = &self.builder.sink;
        let depth = check_limit("the depth of nested HTML elements", sink.deepest.get() as usize, MAX_DEPTH);
        if let Err(refusal) = depth.and(check_limit("the size in bytes of the HTML tree", sink.size(), self.max_size)) {
            self.pending.refusal = Some(refusal);
        }
        result
    }

    fn flush_text(&mut self) {
        if !self.pending.text.is_empty() {
            // Indentation is most of many pages, and a short tendril needs no allocation.
            let text = match self.pending.text.as_slice() {
                text if text.len() > 8 && text.iter().all(u8::is_ascii_whitespace) && text.contains(&b'\n') => "\n\n",
                text => utf8(text),
            };
            let _ = self.send(Token::CharacterTokens(text.into()));
            self.pending.text.clear();
        }
    }

    /// White space between the tags of two blocks shows nothing, and is many of a page's tokens.
    fn drop_indentation(&mut self, next: &LocalName) {
        let pending = &mut self.pending;
        let next_block = is_block(next).then_some(pending.is_end);
        // Inside a block that holds nothing else it stays, for the sake of `:empty`.
        let is_between = matches!((pending.last_block, next_block), (Some(true), Some(_)) | (Some(_), Some(false)));
        if is_between && !pending.keeps_breaks && pending.text.iter().all(u8::is_ascii_whitespace) {
            pending.text.clear();
        }
        // The next start tag may close one of these, and leave it with nothing but the white space.
        let closes_itself =
            matches!(*next, local_name!("p") | local_name!("li") | local_name!("tr") | local_name!("td"));
        pending.last_block = next_block.filter(|&is_end| is_end || !closes_itself);
        pending.keeps_breaks |= matches!(*next, local_name!("pre") | local_name!("listing"));
    }

    fn start_tag(&mut self, is_end: bool) {
        (self.pending.is_end, self.pending.self_closing) = (is_end, false);
        self.pending.name.clear();
        self.pending.attributes.clear();
    }

    fn end_attribute(&mut self) {
        let attributes = &mut self.pending.attributes;
        if !attributes.is_empty() {
            if !attributes[self.pending.attribute_start..].contains(&(NAME_END as u8)) {
                attributes.push(NAME_END as u8);
            }
            attributes.push(VALUE_END as u8);
        }
        self.pending.attribute_start = attributes.len();
    }

    /// The page may not write the two separators itself.
    fn push_attribute(&mut self, bytes: &[u8]) {
        self.pending.attributes.extend(bytes.iter().map(|&byte| byte.max(VALUE_END as u8 + 1)));
    }
}

impl Emitter for Feed<'_> {
    type Token = Error;

    fn pop_token(&mut self) -> Option<Error> {
        self.pending.refusal.as_ref()?;
        self.pending.refusal.take()
    }

    fn emit_string(&mut self, text: &[u8]) {
        if !self.pending.in_script {
            self.pending.text.extend_from_slice(text);
        }
    }

    fn emit_eof(&mut self) {
        self.flush_text();
        let _ = self.send(Token::EOFToken);
    }

    fn init_start_tag(&mut self) {
        self.start_tag(false);
    }

    fn init_end_tag(&mut self) {
        self.start_tag(true);
    }

    fn push_tag_name(&mut self, name: &[u8]) {
        self.pending.name.extend_from_slice(name);
    }

    fn set_self_closing(&mut self) {
        self.pending.self_closing = true;
    }

    fn init_attribute(&mut self) {
        self.end_attribute();
    }

    fn push_attribute_name(&mut self, name: &[u8]) {
        self.push_attribute(name);
    }

    fn init_attribute_value(&mut self) {
        let name = &self.pending.attributes[self.pending.attribute_start..];
        self.pending.skip_value = matches!(
            name,
            b"src" | b"srcset" | b"d" | b"alt" | b"title" | b"onclick" | b"sizes" | b"data-src" | b"data-srcset"
        );
        self.pending.is_address = name == b"href";
        if matches!(name, b"aria-controls" | b"data-toggle" | b"data-bs-toggle") {
            self.builder.sink.is_control.set(true);
        }
        self.pending.attributes.push(NAME_END as u8);
    }

    fn push_attribute_value(&mut self, value: &[u8]) {
        // Only an address within the page is of use.
        self.pending.skip_value |= std::mem::take(&mut self.pending.is_address) && !value.starts_with(b"#");
        if !self.pending.skip_value {
            self.push_attribute(value);
        }
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        let name = LocalName::from(utf8(&self.pending.name));
        self.drop_indentation(&name);
        self.flush_text();
        self.end_attribute();
        let pending = &mut self.pending;
        let mut tag = Tag {
            kind: if pending.is_end { TagKind::EndTag } else { TagKind::StartTag },
            name,
            self_closing: pending.self_closing,
            attrs: Vec::new(),
            had_duplicate_attributes: false,
        };
        if !pending.is_end {
            std::mem::swap(&mut pending.last_start_name, &mut pending.name);
            if !is_formatting(&tag.name) {
                self.builder.sink.expect(&tag.name, utf8(&pending.attributes));
            } else if !pending.attributes.is_empty() {
                let name = QualName::new(None, ns!(), local_name!("data"));
                tag.attrs = vec![Attribute { name, value: utf8(&pending.attributes).into() }];
            }
        }
        let state = match self.send(Token::TagToken(tag)) {
            TokenSinkResult::Plaintext => Some(State::PlainText),
            TokenSinkResult::RawData(RawKind::Rcdata) => Some(State::RcData),
            TokenSinkResult::RawData(RawKind::Rawtext) => Some(State::RawText),
            TokenSinkResult::RawData(_) => Some(State::ScriptData),
            _ => None,
        };
        self.builder.sink.expect_nothing();
        self.pending.in_script =
            matches!(state, Some(State::ScriptData)) && !utf8(&self.pending.attributes).contains(LINKED_DATA);
        state
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.pending.is_end && self.pending.name == self.pending.last_start_name
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&mut self) -> bool {
        self.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }

    /// Without a doctype the builder is in quirks mode, where a table does not close an open paragraph.
    fn emit_current_doctype(&mut self) {
        let _ = self.send(Token::DoctypeToken(Doctype { name: Some(StrTendril::from("html")), ..Doctype::default() }));
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn emit_error(&mut self, _: html5gum::Error) {}
    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn init_comment(&mut self) {}
    fn push_comment(&mut self, _: &[u8]) {}
    fn emit_current_comment(&mut self) {}
    fn init_doctype(&mut self) {}
    fn set_force_quirks(&mut self) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn emit_current_processing_instruction(&mut self) {}
}
