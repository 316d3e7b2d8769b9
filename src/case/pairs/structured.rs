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

    /// What a mapping has under this key.
    fn field(&self, key: &'static str) -> Result<Option<Self>, Self::Failure>;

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
        for (index, item) in pairs.items().map_err(in_list)?.enumerate().skip(done) {
            add_pair(list, &item?, draft).map_err(at(index))?;
        }
        return Ok(());
    }
    let [first, second] = list.keys();
    // Some libraries store a list of structs as a struct of lists.
    if pairs.field(first).map_err(in_list)?.or(pairs.field(second).map_err(in_list)?).is_some() {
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
pub fn add_pair<V: Value>(list: List, pair: &V, draft: &mut Draft) -> Result<(), V::Failure> {
    if let Some(text) = pair.text() {
        let text = tokens::as_it_looks(&text);
        let Some(words) = halves_of(list, &text) else {
            let why = format!("{} is not {}", pair.shown()?, list.pair_name());
            return Err(Error::invalid(why).into());
        };
        return Ok(add_words(list, words, draft)?);
    }
    let halves = if pair.is_mapping()? { fields(list, pair)? } else { pair.halves(list)? };
    add_halves(list, halves, draft)
}

/// What a mapping has under the list's two keys; or its one entry, as in `{3: "D"}`.
fn fields<V: Value>(list: List, pair: &V) -> Result<[V; 2], V::Failure> {
    let [first_key, second_key] = list.keys();
    let lacking = match [pair.field(first_key)?, pair.field(second_key)?] {
        [Some(first), Some(second)] => return Ok([first, second]),
        [Some(_), None] => second_key,
        [None, _] => first_key,
    };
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
