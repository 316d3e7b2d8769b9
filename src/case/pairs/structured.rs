//! Lists and pairs among values that have a structure of their own: Python's, or JSON's.

use std::borrow::Cow;

use super::List;
use super::written::{add_words, add_written, halves_of};
use crate::case::tokens;
use crate::{Draft, Error, Place, Way};

/// What a source can say of one of its values. Which of them make a pair is decided here.
pub trait Value: Sized {
    /// An [`Error`], or whatever else can go wrong in this source.
    type Failure: From<Error>;

    fn placed(failure: Self::Failure, place: Place) -> Self::Failure;

    /// A short form of it, for a message.
    fn shown(&self) -> Result<String, Self::Failure>;

    fn text(&self) -> Option<Cow<'_, str>>;

    fn number(&self) -> Result<i128, Self::Failure>;

    fn way(&self) -> Result<Way, Self::Failure>;

    fn is_missing(&self) -> bool;

    fn is_mapping(&self) -> Result<bool, Self::Failure>;

    /// What a mapping has under the two keys of this list's pairs.
    fn fields(&self, list: List) -> Result<[Option<Self>; 2], Self::Failure>;

    /// A mapping's keys, each with its value.
    fn entries(
        &self,
    ) -> Result<impl Iterator<Item = Result<[Self; 2], Self::Failure>>, Self::Failure>;

    /// The items of a collection of pairs.
    fn items(&self) -> Result<impl Iterator<Item = Result<Self, Self::Failure>>, Self::Failure>;

    /// The two items of an ordered collection, which is one of this list's pairs.
    fn halves(&self, list: List) -> Result<[Self; 2], Self::Failure>;
}

/// Like [`add_list`], for a row of a table. There a list may be one text, or be missing.
#[inline(always)]
pub fn add_cell<V: Value>(
    list: List,
    cell: &V,
    done: usize,
    draft: &mut Draft,
) -> Result<(), V::Failure> {
    match cell.text() {
        Some(text) => Ok(add_written(list, &text, draft).map_err(|error| error.at(list.name()))?),
        None if cell.is_missing() => Ok(()),
        None => add_list(list, cell, done, draft),
    }
}

/// Adds the pairs of a collection, but for the first `done`, which the draft has already.
pub fn add_list<V: Value>(
    list: List,
    pairs: &V,
    done: usize,
    draft: &mut Draft,
) -> Result<(), V::Failure> {
    let in_list = |failure| V::placed(failure, list.name().into());
    let at = |index| move |failure| V::placed(failure, Place::Pair(list, index));
    if !pairs.is_mapping()? {
        for (index, item) in pairs.items().map_err(in_list)?.enumerate() {
            let item = item?;
            if index >= done {
                add_pair(list, &item, draft).map_err(at(index))?;
            }
        }
        return Ok(());
    }
    let [first, second] = list.keys();
    // Some libraries store a list of structs as a struct of lists.
    if pairs.fields(list).map_err(in_list)?.iter().any(Option::is_some) {
        let why = format!(
            "expected a list of pairs, not one struct with the fields {first:?} and {second:?}: \
             make a struct of lists into a list of structs"
        );
        return Err(in_list(Error::invalid(why).into()));
    }
    for (index, entry) in pairs.entries()?.enumerate() {
        let entry = entry?;
        let added = match list {
            List::Apples => add_pair(list, &entry[0], draft),
            List::Turns => add_halves(list, entry, draft),
        };
        added.map_err(at(index))?;
    }
    Ok(())
}

/// One apple or one turn: a text, a mapping, or two items in order.
#[inline(always)]
pub fn add_pair<V: Value>(list: List, pair: &V, draft: &mut Draft) -> Result<(), V::Failure> {
    if let Some(text) = pair.text() {
        return add_text_pair(list, pair, &text, draft);
    }
    let halves = if pair.is_mapping()? {
        match pair.fields(list)? {
            [Some(first), Some(second)] => [first, second],
            [first, _] => only_entry(list, pair, list.keys()[usize::from(first.is_some())])?,
        }
    } else {
        pair.halves(list)?
    };
    add_halves(list, halves, draft)
}

#[inline(never)]
fn add_text_pair<V: Value>(
    list: List,
    pair: &V,
    text: &str,
    draft: &mut Draft,
) -> Result<(), V::Failure> {
    match halves_of(list, &tokens::as_it_looks(text)) {
        Some(words) => Ok(add_words(list, words, draft)?),
        None => {
            Err(Error::invalid(format!("{} is not {}", pair.shown()?, list.pair_name())).into())
        }
    }
}

/// A mapping that is `lacking` one of the list's keys is still a pair if it is like `{3: "D"}`.
#[inline(never)]
fn only_entry<V: Value>(list: List, pair: &V, lacking: &str) -> Result<[V; 2], V::Failure> {
    let entries = pair.entries()?.take(2).collect::<Result<Vec<_>, _>>()?;
    match <[_; 1]>::try_from(entries) {
        Ok([entry]) if entry[0].number().is_ok() => Ok(entry),
        _ => {
            let (shown, keys) = (pair.shown()?, list.keys());
            let why = format!("{shown} has no {lacking:?}: it needs the keys {keys:?}");
            Err(Error::invalid(why).into())
        }
    }
}

#[inline(always)]
fn add_halves<V: Value>(
    list: List,
    [first, second]: [V; 2],
    draft: &mut Draft,
) -> Result<(), V::Failure> {
    Ok(match list {
        List::Apples => draft.add_apple(first.number()?, second.number()?),
        List::Turns => draft.add_turn(first.number()?, second.way()?),
    }?)
}
