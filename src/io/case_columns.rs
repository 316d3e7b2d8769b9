//! Which columns hold the case. Files, dataframes, mappings and JSON objects all ask here.

use crate::case::tokens::quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseColumns {
    /// The places of `n`, `apples` and `turns`.
    Parts([usize; 3]),
    /// The place of a column of texts, each a whole case.
    Whole(usize),
}

/// Why no columns were chosen, with the name that is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unchosen {
    Missing(&'static str),
    Repeated(&'static str),
}

impl CaseColumns {
    pub const PARTS: [&str; 3] = ["n", "apples", "turns"];

    /// The three parts; or else `input`; or else the only column, whatever its name.
    pub fn among(names: &[impl AsRef<str>]) -> Result<CaseColumns, Unchosen> {
        let parts = Self::PARTS.map(|wanted| place_of(wanted, names));
        let is_missing = |part: &Result<_, _>| matches!(part, Err(Unchosen::Missing(_)));
        if parts.iter().any(is_missing) {
            match place_of("input", names) {
                Err(Unchosen::Missing(_)) if names.len() == 1 && parts.iter().all(is_missing) => {
                    return Ok(CaseColumns::Whole(0));
                }
                Err(Unchosen::Missing(_)) => {
                    let missing = parts.into_iter().find(is_missing);
                    return Err(missing.and_then(Result::err).expect("one part is missing"));
                }
                input => return input.map(CaseColumns::Whole),
            }
        }
        let [n, apples, turns] = parts;
        Ok(CaseColumns::Parts([n?, apples?, turns?]))
    }

    pub fn places(&self) -> &[usize] {
        match self {
            CaseColumns::Parts(places) => places,
            CaseColumns::Whole(place) => std::slice::from_ref(place),
        }
    }
}

/// A name may be in any letter case and among spaces, but one that is exact comes first.
pub fn places_of(wanted: &str, names: &[impl AsRef<str>]) -> impl Iterator<Item = usize> {
    let has_exact = names.iter().any(|name| name.as_ref() == wanted);
    let fits = move |name: &str| if has_exact { name == wanted } else { same_name(name, wanted) };
    (0..names.len()).filter(move |&place| fits(names[place].as_ref()))
}

fn place_of(wanted: &'static str, names: &[impl AsRef<str>]) -> Result<usize, Unchosen> {
    let mut places = places_of(wanted, names);
    match (places.next(), places.next()) {
        (Some(place), None) => Ok(place),
        (Some(_), Some(_)) => Err(Unchosen::Repeated(wanted)),
        (None, _) => Err(Unchosen::Missing(wanted)),
    }
}

pub fn same_name(one: &str, other: &str) -> bool {
    one.trim().eq_ignore_ascii_case(other.trim())
}

impl Unchosen {
    /// The message for a JSON object or a mapping that has these keys.
    pub fn among_keys(self, keys: &[impl AsRef<str>]) -> String {
        let shown: Vec<_> = keys.iter().take(10).map(|key| quote(key.as_ref())).collect();
        let problem = match self {
            Unchosen::Missing(key) => format!("no {key:?}"),
            Unchosen::Repeated(key) => format!("more than one {key:?}"),
        };
        let shown = shown.join(", ");
        format!(
            "this has {problem}: a case needs n, apples and turns, or input, not just [{shown}]"
        )
    }
}
