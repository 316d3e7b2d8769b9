//! A JSON value, as the reader of pairs asks about it.

use std::borrow::Cow;

use super::syntax::{fields_of, items_of, string_of, value_end};
use crate::case::pairs::{List, Value, add_cell, is_missing};
use crate::case::tokens::{self, abridge, quote};
use crate::{Draft, Error, Place, Way};

/// The text of one valid value.
#[derive(Clone, Copy)]
pub struct JsonValue<'a>(pub &'a str);

/// Adds the pairs that `text` lists. The error has its place.
pub fn add_json_list(list: List, text: &str, draft: &mut Draft) -> Result<(), Error> {
    // A pattern that is being learnt is tried here, and may make no JSON at all.
    if value_end(text.as_bytes(), 0).ok() != Some(text.len()) {
        return Err(Error::invalid("this is not valid JSON").at(list.name()));
    }
    add_cell(list, &JsonValue(text), 0, draft)
}

pub fn repeated_key(key: &str) -> Error {
    Error::invalid(format!("the key {} is repeated: keep one", quote(key)))
}

impl JsonValue<'_> {
    fn short(self) -> String {
        abridge(self.0).chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
    }

    fn is_not(self, wanted: &str) -> Error {
        Error::invalid(format!("expected {wanted}, not {}", self.short()))
    }
}

impl Value for JsonValue<'_> {
    type Failure = Error;

    fn placed(error: Error, place: Place) -> Error {
        error.at(place)
    }

    fn shown(&self) -> Result<String, Error> {
        Ok(self.short())
    }

    fn text(&self) -> Option<Cow<'_, str>> {
        string_of(self.0)
    }

    #[inline]
    fn number(&self) -> Result<i128, Error> {
        let is_number = self.0.starts_with(|c: char| c == '-' || c.is_ascii_digit());
        match self.text() {
            Some(text) => tokens::whole(text.trim()),
            None if is_number => tokens::whole(self.0),
            None => Err(self.is_not("a whole number")),
        }
    }

    fn way(&self) -> Result<Way, Error> {
        tokens::way(self.text().ok_or_else(|| self.is_not("the letter L or D"))?.trim())
    }

    fn is_missing(&self) -> bool {
        is_missing(self.0)
    }

    fn is_mapping(&self) -> Result<bool, Error> {
        Ok(self.0.starts_with('{'))
    }

    fn fields(&self, list: List) -> Result<[Option<Self>; 2], Error> {
        let mut found = [None; 2];
        for (key, value) in fields_of(self.0) {
            let key = string_of(key).unwrap_or_default();
            if let Some(half) = list.keys().iter().position(|&wanted| wanted == key)
                && found[half].replace(JsonValue(value)).is_some()
            {
                return Err(repeated_key(&key));
            }
        }
        Ok(found)
    }

    fn entries(&self) -> Result<impl Iterator<Item = Result<[Self; 2], Error>>, Error> {
        Ok(fields_of(self.0).map(|(key, value)| Ok([key, value].map(JsonValue))))
    }

    fn items(&self) -> Result<impl Iterator<Item = Result<Self, Error>>, Error> {
        if !self.0.starts_with('[') {
            return Err(self.is_not("a list of pairs"));
        }
        Ok(items_of(self.0).map(|item| Ok(JsonValue(item))))
    }

    fn halves(&self, list: List) -> Result<[Self; 2], Error> {
        let mut items = self.items().into_iter().flatten().flatten();
        match [items.next(), items.next(), items.next()] {
            [Some(first), Some(second), None] => Ok([first, second]),
            _ => Err(self.is_not(list.pair_name())),
        }
    }
}
