//! A view of an array that pyarrow has exported through Arrow's C data interface.
//!
//! The two structs are laid down by that interface, and never change. Arrow's own crates would
//! add a dozen to a source install, and still leave the reading of buffers `unsafe`.

use std::ffi::{CStr, c_char, c_void};
use std::ops::Range;

use pyo3::prelude::*;
use pyo3::types::PyCapsule;

#[repr(C)]
struct ArrowSchema {
    format: *const c_char,
    name: *const c_char,
    metadata: *const c_char,
    flags: i64,
    n_children: i64,
    children: *const *const ArrowSchema,
    dictionary: *const ArrowSchema,
    release: *const c_void,
    private_data: *const c_void,
}

#[repr(C)]
struct ArrowArray {
    length: i64,
    null_count: i64,
    offset: i64,
    n_buffers: i64,
    n_children: i64,
    buffers: *const *const c_void,
    children: *const *const ArrowArray,
    dictionary: *const ArrowArray,
    release: *const c_void,
    private_data: *const c_void,
}

/// Some rows of an array in which nothing is null, encoded or of an extension's type.
#[derive(Clone, Copy)]
pub struct Plain<'a> {
    schema: &'a ArrowSchema,
    array: &'a ArrowArray,
    /// Counted from the start of the array's buffers. The rows lie within the array.
    first: usize,
    count: usize,
}

/// Where each list or string begins, and where the last ends.
#[derive(Clone, Copy)]
pub enum Offsets<'a> {
    Narrow(&'a [i32]),
    Wide(&'a [i64]),
}

impl Offsets<'_> {
    pub fn span(self) -> Option<Range<usize>> {
        let (first, last) = match self {
            Offsets::Narrow(offsets) => (offsets[0].into(), offsets[offsets.len() - 1].into()),
            Offsets::Wide(offsets) => (offsets[0], offsets[offsets.len() - 1]),
        };
        Some(first.try_into().ok()?..last.try_into().ok()?)
    }
}

impl<'a> Plain<'a> {
    /// The capsules are those that `__arrow_c_array__` of a record batch has given.
    ///
    /// # Safety
    /// No Python code may run while the view is in use, as it could release the array.
    pub unsafe fn exported(
        schema: &'a Bound<PyCapsule>,
        array: &'a Bound<PyCapsule>,
    ) -> PyResult<Option<Plain<'a>>> {
        let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<ArrowSchema>();
        let array = array.pointer_checked(Some(c"arrow_array"))?.cast::<ArrowArray>();
        // SAFETY: capsules of these names own such structs, and release them only when dropped.
        let (schema, array) = unsafe { (schema.as_ref(), array.as_ref()) };
        // Whoever takes the struct out of a capsule clears this, and its pointers then dangle.
        if schema.release.is_null() || array.release.is_null() {
            return Ok(None);
        }
        Ok(Plain::of(schema, array, 0..array.length as usize))
    }

    fn of(schema: &'a ArrowSchema, array: &'a ArrowArray, rows: Range<usize>) -> Option<Plain<'a>> {
        let is_within = rows.start <= rows.end && rows.end <= array.length as usize;
        let (first, count) = (array.offset as usize + rows.start, rows.len());
        (is_within && array.null_count == 0 && schema.dictionary.is_null()).then_some(Plain {
            schema,
            array,
            first,
            count,
        })
    }

    fn format(self) -> &'a [u8] {
        // SAFETY: every schema has a format, which ends in a NUL.
        unsafe { CStr::from_ptr(self.schema.format) }.to_bytes()
    }

    pub fn is_named(self, name: &CStr) -> bool {
        // SAFETY: a name that is not null ends in a NUL.
        !self.schema.name.is_null() && unsafe { CStr::from_ptr(self.schema.name) } == name
    }

    fn child(self, index: usize, rows: Range<usize>) -> Option<Plain<'a>> {
        assert!(index < self.schema.n_children.min(self.array.n_children) as usize);
        // SAFETY: both have so many children, which live as long as they do.
        let (schema, array) =
            unsafe { (&**self.schema.children.add(index), &**self.array.children.add(index)) };
        // Only its metadata tells an extension's type from the plain one that stores it.
        Plain::of(schema, array, rows).filter(|_| schema.metadata.is_null())
    }

    /// # Safety
    /// The format must say that this buffer has numbers of type `T` up to the end of `items`.
    unsafe fn buffer<T>(self, index: usize, items: Range<usize>) -> Option<&'a [T]> {
        assert!(index < self.array.n_buffers as usize);
        // SAFETY: the array has so many buffers.
        let start = unsafe { *self.array.buffers.add(index) }.cast::<T>();
        if items.is_empty() {
            return Some(&[]);
        }
        // SAFETY: the caller vouches for the length, and Arrow's buffers never change.
        (!start.is_null() && start.is_aligned())
            .then(|| unsafe { std::slice::from_raw_parts(start.add(items.start), items.len()) })
    }

    fn rows(self) -> Range<usize> {
        self.first..self.first + self.count
    }

    /// If it is a struct of so many fields.
    pub fn fields<const N: usize>(self) -> Option<[Option<Plain<'a>>; N]> {
        (self.format() == b"+s" && self.schema.n_children == N as i64)
            .then(|| std::array::from_fn(|index| self.child(index, self.rows())))
    }

    /// If it is of `int64`.
    pub fn numbers(self) -> Option<&'a [i64]> {
        // SAFETY: in this format the second buffer has an `i64` for each row.
        (self.format() == b"l").then(|| unsafe { self.buffer(1, self.rows()) })?
    }

    fn offsets(self, rows: Range<usize>) -> Option<Offsets<'a>> {
        // An array with no rows need not have even one offset.
        if rows.is_empty() {
            return Some(Offsets::Narrow(&[0]));
        }
        let items = rows.start..rows.end + 1;
        // SAFETY: in these formats the second buffer has such an offset for each row, and one more.
        unsafe {
            match self.format() {
                b"+l" | b"u" => self.buffer(1, items).map(Offsets::Narrow),
                b"+L" | b"U" => self.buffer(1, items).map(Offsets::Wide),
                _ => None,
            }
        }
    }

    /// If it is of lists: their offsets, and the items of them all.
    pub fn lists(self) -> Option<(Offsets<'a>, Plain<'a>)> {
        let offsets =
            matches!(self.format(), b"+l" | b"+L").then(|| self.offsets(self.rows()))??;
        Some((offsets, self.child(0, offsets.span()?)?))
    }

    /// If it is of strings: their offsets, and the bytes of them all.
    pub fn texts(self) -> Option<(Offsets<'a>, &'a [u8])> {
        let offsets = matches!(self.format(), b"u" | b"U").then(|| self.offsets(self.rows()))??;
        let whole = self.array.offset as usize..(self.array.offset + self.array.length) as usize;
        let length = self.offsets(whole)?.span()?.end;
        // SAFETY: in these formats the third buffer has bytes up to the array's last offset.
        let bytes: &[u8] = unsafe { self.buffer(2, 0..length) }?;
        Some((offsets, bytes.get(offsets.span()?)?))
    }
}
