//! A compact document tree for html5ever to build into.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};

use html5ever::interface::{ElemName, ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::tendril::StrTendril;
use html5ever::{Attribute, LocalName, Namespace, QualName, local_name, ns};

/// Browsers stop nesting at this depth. The tree builder's cost for each tag grows with it.
pub const MAX_DEPTH: usize = 512;
/// An element's attributes are one string: name, `NAME_END`, value, `VALUE_END`, and so on.
pub const NAME_END: char = '\u{1}';
pub const VALUE_END: char = '\u{2}';
const MAX_RESERVED: usize = 1_000_000;
pub const LINKED_DATA: &str = "application/ld+json";

/// A position in the tree. 0 is the document, which is nobody's child or sibling, so it also stands for "none".
pub type Id = u32;

#[derive(Default)]
pub struct Node {
    /// None for text.
    pub name: Option<LocalName>,
    data: (u32, u32),
    first_attribute: u32,
    pub parent: Id,
    pub first_child: Id,
    last_child: Id,
    pub previous: Id,
    pub next: Id,
    depth: u32,
}

#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// The elements that say something of the page or of another element, so that nothing need search for them.
    pub marked: Vec<Id>,
    pub has_math: bool,
    data: String,
    /// Where in `data` the name and the value of each attribute end.
    attribute_ends: Vec<(u32, u32)>,
}

impl Tree {
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    pub fn text(&self, id: Id) -> &str {
        let (start, end) = self.node(id).data;
        &self.data[start as usize..end as usize]
    }

    pub fn attributes(&self, id: Id) -> impl Iterator<Item = (&str, &str)> {
        let (Node { data: (start, end), first_attribute, .. }, data) = (self.node(id), &self.data);
        let own = self.attribute_ends[*first_attribute as usize..].iter().take_while(move |ends| ends.1 < *end);
        own.scan(*start, move |start, &(name_end, value_end)| {
            let name = &data[std::mem::replace(start, value_end + 1) as usize..name_end as usize];
            Some((name, &data[name_end as usize + 1..value_end as usize]))
        })
    }

    pub fn attribute(&self, id: Id, name: &str) -> Option<&str> {
        self.attributes(id).find(|&(key, _)| key == name).map(|(_, value)| value)
    }

    pub fn children(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(self.node(id).first_child), |&child| Some(self.node(child).next))
            .take_while(|&child| child != 0)
    }

    pub fn is(&self, id: Id, tag: &str) -> bool {
        self.node(id).name.as_deref() == Some(tag)
    }

    pub fn elements(&self) -> impl Iterator<Item = (Id, &LocalName)> {
        self.nodes.iter().enumerate().filter_map(|(id, node)| Some((id as Id, node.name.as_ref()?)))
    }

    pub fn descendants(&self, root: Id) -> impl Iterator<Item = Id> {
        let after = move |&id: &Id| {
            let mut outwards =
                std::iter::successors(Some(id), |&id| Some(self.node(id).parent)).take_while(|&id| id != root);
            let child = Some(self.node(id).first_child).filter(|&child| child != 0);
            child.or_else(|| outwards.find_map(|id| Some(self.node(id).next).filter(|&next| next != 0)))
        };
        std::iter::successors(Some(root), after).skip(1)
    }

    /// The text of an element that holds nothing else, such as a title.
    pub fn own_text(&self, id: Id) -> String {
        self.children(id).filter(|&child| self.node(child).name.is_none()).map(|child| self.text(child)).collect()
    }

    /// A node that is not yet in the tree, though its text or its attributes are.
    fn store(&mut self, name: Option<LocalName>, data: &str) -> Node {
        let start = self.data.len() as u32;
        self.data.push_str(data);
        let first_attribute = self.attribute_ends.len() as u32;
        if name.is_some() && !data.is_empty() {
            let mut ends =
                memchr::memchr2_iter(NAME_END as u8, VALUE_END as u8, data.as_bytes()).map(|at| start + at as u32);
            self.attribute_ends.extend(std::iter::from_fn(|| ends.next().zip(ends.next())));
        }
        Node { name, data: (start, self.data.len() as u32), first_attribute, ..Node::default() }
    }

    fn add(&mut self, name: Option<LocalName>, data: &str) -> Id {
        let node = self.store(name, data);
        self.push(node)
    }

    fn push(&mut self, node: Node) -> Id {
        self.nodes.push(node);
        self.nodes.len() as Id - 1
    }

    fn detach(&mut self, id: Id) {
        let Node { parent, previous, next, .. } = *self.node(id);
        if previous != 0 {
            self.node_mut(previous).next = next;
        } else if self.node(parent).first_child == id {
            self.node_mut(parent).first_child = next;
        }
        if next != 0 {
            self.node_mut(next).previous = previous;
        } else if self.node(parent).last_child == id {
            self.node_mut(parent).last_child = previous;
        }
        let node = self.node_mut(id);
        (node.parent, node.previous, node.next) = (0, 0, 0);
    }

    /// Puts `id` under `parent`, before `next`, or last when that is 0. Returns its depth.
    fn attach(&mut self, id: Id, parent: Id, next: Id) -> u32 {
        self.detach(id);
        let slot = if next == 0 { &mut self.node_mut(parent).last_child } else { &mut self.node_mut(next).previous };
        let previous = std::mem::replace(slot, id);
        *if previous == 0 { &mut self.node_mut(parent).first_child } else { &mut self.node_mut(previous).next } = id;
        let depth = self.node(parent).depth + 1;
        let node = self.node_mut(id);
        (node.parent, node.previous, node.next, node.depth) = (parent, previous, next, depth);
        depth
    }
}

#[derive(Debug, Clone)]
pub struct Handle {
    id: Id,
    namespace: Namespace,
    name: LocalName,
}

impl ElemName for &Handle {
    fn ns(&self) -> &Namespace {
        &self.namespace
    }

    fn local_name(&self) -> &LocalName {
        &self.name
    }
}

pub struct Builder {
    tree: RefCell<Tree>,
    expected: Cell<Option<Node>>,
    pub deepest: Cell<u32>,
    /// Whether the tag being read has an attribute by which it opens another element.
    pub is_control: Cell<bool>,
}

impl Builder {
    /// For a page of so many bytes.
    pub fn new(bytes: usize) -> Self {
        let (nodes, data) =
            (Vec::with_capacity(bytes.min(MAX_RESERVED) / 80), String::with_capacity(bytes.min(MAX_RESERVED)));
        let mut tree = Tree { nodes, data, ..Tree::default() };
        tree.add(Some(local_name!("")), "");
        Self {
            tree: RefCell::new(tree),
            expected: Cell::new(None),
            deepest: Cell::new(0),
            is_control: Cell::new(false),
        }
    }

    /// Gives the next element of this name its attributes, without their going through the tree builder.
    pub fn expect(&self, name: &LocalName, attributes: &str) {
        self.expected.set(Some(self.tree.borrow_mut().store(Some(name.clone()), attributes)));
    }

    pub fn expect_nothing(&self) {
        self.expected.set(None);
    }

    /// About how many bytes the tree takes.
    pub fn size(&self) -> usize {
        let tree = self.tree.borrow();
        tree.nodes.len() * size_of::<Node>() + tree.data.len() + 8 * tree.attribute_ends.len()
    }

    fn insert(&self, child: NodeOrText<Handle>, parent: Id, next: Id) {
        let mut tree = self.tree.borrow_mut();
        let id = match child {
            NodeOrText::AppendNode(handle) => handle.id,
            NodeOrText::AppendText(text) => tree.add(None, &text),
        };
        if id != 0 {
            self.deepest.set(self.deepest.get().max(tree.attach(id, parent, next)));
        }
    }
}

impl TreeSink for Builder {
    type Handle = Handle;
    type Output = Tree;
    type ElemName<'a> = &'a Handle;

    fn finish(self) -> Tree {
        self.tree.into_inner()
    }

    fn get_document(&self) -> Handle {
        Handle { id: 0, namespace: ns!(), name: local_name!("") }
    }

    fn elem_name<'a>(&'a self, target: &'a Handle) -> &'a Handle {
        target
    }

    fn create_element(&self, name: QualName, attributes: Vec<Attribute>, _: ElementFlags) -> Handle {
        let (mut tree, attributes) = (self.tree.borrow_mut(), attributes.first().map_or("", |packed| &packed.value));
        let id = match self.expected.take() {
            Some(node) if node.name.as_ref() == Some(&name.local) => tree.push(node),
            other => {
                self.expected.set(other);
                tree.add(Some(name.local.clone()), attributes)
            }
        };
        let is_marked = match name.local {
            local_name!("title") | local_name!("meta") | local_name!("time") | local_name!("template") => true,
            local_name!("script") => tree.text(id).contains(LINKED_DATA),
            _ => self.is_control.take(),
        };
        tree.marked.extend(is_marked.then_some(id));
        tree.has_math |= name.local == local_name!("math");
        Handle { id, namespace: name.ns, name: name.local }
    }

    fn create_comment(&self, _: StrTendril) -> Handle {
        self.get_document()
    }

    fn create_pi(&self, _: StrTendril, _: StrTendril) -> Handle {
        self.get_document()
    }

    fn append(&self, parent: &Handle, child: NodeOrText<Handle>) {
        self.insert(child, parent.id, 0);
    }

    fn append_before_sibling(&self, sibling: &Handle, child: NodeOrText<Handle>) {
        let parent = self.tree.borrow().node(sibling.id).parent;
        self.insert(child, parent, sibling.id);
    }

    fn append_based_on_parent_node(&self, element: &Handle, previous: &Handle, child: NodeOrText<Handle>) {
        let has_parent = self.tree.borrow().node(element.id).parent != 0;
        if has_parent { self.append_before_sibling(element, child) } else { self.append(previous, child) }
    }

    /// A template is never shown, so its contents may as well be its children.
    fn get_template_contents(&self, target: &Handle) -> Handle {
        target.clone()
    }

    fn same_node(&self, a: &Handle, b: &Handle) -> bool {
        a.id == b.id
    }

    fn remove_from_parent(&self, target: &Handle) {
        self.tree.borrow_mut().detach(target.id);
    }

    fn reparent_children(&self, node: &Handle, new_parent: &Handle) {
        let mut tree = self.tree.borrow_mut();
        while let child @ 1.. = tree.node(node.id).first_child {
            tree.attach(child, new_parent.id, 0);
        }
    }

    fn parse_error(&self, _: Cow<'static, str>) {}

    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}

    fn set_quirks_mode(&self, _: QuirksMode) {}

    fn add_attrs_if_missing(&self, _: &Handle, _: Vec<Attribute>) {}
}
