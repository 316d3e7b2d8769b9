//! A case's values in JSON, which may have any of the forms that arguments have.

use super::syntax::{fields_of, items_of, string_of, value_end};
use crate::case::pairs::{List, add_pairs, is_missing};
use crate::case::tokens::{self, abridge, quote};
use crate::{Draft, Error, Place, Way};

fn expected(wanted: &str, value: &str) -> Error {
    let shown: String =
        abridge(value).chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
    Error::invalid(format!("expected {wanted}, not {shown}"))
}

#[inline]
pub fn number(value: &str) -> Result<i128, Error> {
    match string_of(value) {
        Some(text) => tokens::whole(text.trim()),
        None if value.starts_with(|c: char| c == '-' || c.is_ascii_digit()) => tokens::whole(value),
        None => Err(expected("a whole number", value)),
    }
}

fn way(value: &str) -> Result<Way, Error> {
    tokens::way(string_of(value).ok_or_else(|| expected("the letter L or D", value))?.trim())
}

/// Adds the pairs that the JSON `value` lists. The fault begins with its place.
pub fn add_list(list: List, value: &str, draft: &mut Draft) -> Result<(), Error> {
    let in_list = |error: Error| error.at(list.name());
    let at = |index: usize| move |error: Error| error.at(Place::Pair(list, index));
    // A pattern that is being learnt is tried here, and may make no JSON at all.
    if value_end(value.as_bytes(), 0).ok() != Some(value.len()) {
        return Err(in_list(expected("a list of pairs", value)));
    }
    if let Some(text) = string_of(value) {
        add_pairs(list, &text, draft).map_err(in_list)
    } else if value.starts_with('[') {
        items_of(value)
            .enumerate()
            .try_for_each(|(index, item)| add_item(list, item, draft).map_err(at(index)))
    } else if value.starts_with('{') {
        for (index, (key, letter)) in fields_of(value).enumerate() {
            if string_of(key).is_some_and(|key| list.keys().contains(&&*key)) {
                return Err(in_list(list.is_not_a_struct()));
            }
            let added = match list {
                List::Apples => add_item(list, key, draft),
                List::Turns => add_halves(list, [key, letter], draft),
            };
            added.map_err(at(index))?;
        }
        Ok(())
    } else if is_missing(value) {
        Ok(())
    } else {
        Err(in_list(expected("a list of pairs", value)))
    }
}

fn add_item(list: List, item: &str, draft: &mut Draft) -> Result<(), Error> {
    let misshapen = || match list {
        List::Apples => expected("a (row, col) pair", item),
        List::Turns => expected("a (second, letter) pair", item),
    };
    if let Some(text) = string_of(item) {
        let [first, second] = just_two(tokens::split(&text)).ok_or_else(misshapen)?;
        return match list {
            List::Apples => draft.add_apple(tokens::whole(first)?, tokens::whole(second)?),
            List::Turns => draft.add_turn(tokens::whole(first)?, tokens::way(second)?),
        };
    }
    let halves = if item.starts_with('[') {
        just_two(items_of(item)).ok_or_else(misshapen)?
    } else if item.starts_with('{') {
        let [first, second] = list.keys().map(|key| field(item, key, list));
        [first?, second?]
    } else {
        return Err(misshapen());
    };
    add_halves(list, halves, draft)
}

fn add_halves(list: List, [first, second]: [&str; 2], draft: &mut Draft) -> Result<(), Error> {
    match list {
        List::Apples => draft.add_apple(number(first)?, number(second)?),
        List::Turns => draft.add_turn(number(first)?, way(second)?),
    }
}

fn just_two<'a>(mut items: impl Iterator<Item = &'a str>) -> Option<[&'a str; 2]> {
    let pair = [items.next()?, items.next()?];
    items.next().is_none().then_some(pair)
}

fn field<'a>(object: &'a str, wanted: &str, list: List) -> Result<&'a str, Error> {
    let mut found =
        fields_of(object).filter(|(key, _)| string_of(key).is_some_and(|key| key == wanted));
    match (found.next(), found.next()) {
        (Some((_, value)), None) => Ok(value),
        (Some(_), Some(_)) => Err(repeated_key(wanted)),
        (None, _) => Err(Error::invalid(format!(
            "it has no {wanted:?}: it needs the keys {:?}",
            list.keys()
        ))),
    }
}

pub fn repeated_key(key: &str) -> Error {
    Error::invalid(format!("the key {} is repeated: keep one", quote(key)))
}
