//! Python's strings as UTF-8.

use std::ops::Deref;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;
use pyo3::{ffi, intern};

/// From this length on, our own conversion is worth setting up.
const LEAST_CHARS: usize = 500;
/// So many characters are copied out at a time, and so many encoded, to stay in the caches.
const SLICE: usize = 1 << 17;
const PIECE: usize = 2048;
const LANES: usize = 16;
const SURROGATES: u32 = 0xd800;

/// Each lone surrogate becomes one U+FFFD, so character offsets still hold.
pub enum Text {
    Shared(PyBackedStr),
    Converted { text: String, is_repaired: bool },
}

impl Text {
    /// Whether it has just the characters of the string that it came from.
    pub fn is_faithful(&self) -> bool {
        !matches!(self, Self::Converted { is_repaired: true, .. })
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Shared(text) => text,
            Self::Converted { text, .. } => text,
        }
    }
}

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    /// Python's own conversion goes a character at a time, and leaves its copy attached to the caller's string.
    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (py, string) = (object.py(), object.cast::<PyString>()?);
        // SAFETY: it is a string. A subclass may override `len`, but not this.
        let length = unsafe { ffi::PyUnicode_GetLength(string.as_ptr()) } as usize;
        if (length < LEAST_CHARS || string.call_method0(intern!(py, "isascii"))?.is_truthy()?)
            && let Ok(shared) = PyBackedStr::try_from(string.to_owned())
        {
            return Ok(Self::Shared(shared));
        }
        let (mut bytes, mut is_repaired) = (Vec::new(), false);
        let (mut points, mut scratch) = (Vec::with_capacity(SLICE.min(length)), [0; 4 * PIECE]);
        for start in (0..length).step_by(SLICE) {
            let count = SLICE.min(length - start);
            // SAFETY: the slice has `count` characters, which `points` has room for, and is then filled with.
            unsafe {
                let slice = ffi::PyUnicode_Substring(string.as_ptr(), start as isize, (start + count) as isize);
                let slice = Bound::from_owned_ptr_or_err(py, slice)?;
                if ffi::PyUnicode_AsUCS4(slice.as_ptr(), points.as_mut_ptr(), count as isize, 0).is_null() {
                    return Err(PyErr::fetch(py));
                }
                points.set_len(count);
            }
            for piece in points.chunks(PIECE) {
                let size = encode(piece, &mut scratch, &mut is_repaired);
                if bytes.is_empty() {
                    bytes.reserve((size + size / 16) * length / piece.len());
                }
                bytes.extend_from_slice(&scratch[..size]);
            }
        }
        // SAFETY: `encode` writes whole characters of valid UTF-8.
        Ok(Self::Converted { text: unsafe { String::from_utf8_unchecked(bytes) }, is_repaired })
    }
}

/// For each character of the basic plane, its UTF-8 and, in the last byte, its size.
static ENCODED: [[u8; 4]; 1 << 16] = {
    let (mut table, mut point) = ([[0; 4]; 1 << 16], 0);
    while point < table.len() {
        if let Some(c) = char::from_u32(point as u32) {
            table[point][3] = c.encode_utf8(&mut table[point]).len() as u8;
        }
        point += 1;
    }
    table
};

/// Returns the size of what it wrote. Each run of `LANES` is worked on at once, without a branch for each character.
fn encode(points: &[u32], out: &mut [u8; 4 * PIECE], is_repaired: &mut bool) -> usize {
    let mut one_by_one = |points: &[u32], out: &mut [u8]| {
        points.iter().fold(0, |size, &point| {
            *is_repaired |= char::from_u32(point).is_none();
            size + char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut out[size..]).len()
        })
    };
    let ((runs, rest), mut size) = (points.as_chunks::<LANES>(), 0);
    for run in runs {
        let room: &mut [u8; 4 * LANES] = out[size..].first_chunk_mut().expect("a character takes four bytes at most");
        let bits = run.iter().fold(0, |all, point| all | point);
        size += if bits < 0x80 {
            room[..LANES].copy_from_slice(&run.map(|point| point as u8));
            LANES
        } else if bits > 0xffff || run.iter().fold(false, |any, point| any | (point >> 11 == SURROGATES >> 11)) {
            one_by_one(run, room)
        } else {
            run.iter().fold(0, |at, &point| {
                let encoded = ENCODED[usize::from(point as u16)];
                room[at..at + 4].copy_from_slice(&encoded);
                at + usize::from(encoded[3] & 3)
            })
        };
    }
    size + one_by_one(rest, &mut out[size..])
}
