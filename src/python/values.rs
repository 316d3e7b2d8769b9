//! One number, letter or pair, in any of the forms that people have it in.

use std::fmt::Display;
use std::ops::RangeInclusive;

use numpy::PyUntypedArray;
use pyo3::exceptions::{PyException, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyIterator, PyList};
use pyo3::types::{PyString, PyTuple, PyType};

use super::CaseError;
use super::plain::plain_int;
use crate::case::pairs::List;
use crate::case::tokens;
use crate::{Error, ErrorKind, Place, Way};

/// Why a value was not taken. Each caller adds the place, and the last makes it an exception.
pub enum Failure {
    Invalid(Error),
    /// The caller's own code raised this, in an iterator say. It passes through as it is.
    Raised(PyErr),
}

impl Failure {
    #[cold]
    pub fn at(self, place: impl Into<Place>) -> Failure {
        match self {
            Failure::Invalid(error) => error.at(place).into(),
            raised => raised,
        }
    }

    pub fn is_wrong_type(&self) -> bool {
        matches!(self, Failure::Invalid(error) if matches!(error.kind(), ErrorKind::WrongType(_)))
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> PyErr {
        match error.kind() {
            ErrorKind::WrongType(_) => PyTypeError::new_err(error.to_string()),
            _ => CaseError::new_err(error.to_string()),
        }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        match failure {
            Failure::Invalid(error) => error.into(),
            Failure::Raised(error) => error,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Invalid(error)
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Failure {
        Failure::Raised(error)
    }
}

pub fn type_name(value: &Bound<PyAny>) -> String {
    value
        .get_type()
        .name()
        .map_or_else(|_| "object".to_owned(), |name| name.to_string_lossy().into_owned())
}

/// A short `repr` of `value`, or its type if it has none.
pub fn shown(value: &Bound<PyAny>) -> PyResult<String> {
    match value.repr() {
        Ok(text) => Ok(tokens::abridge(&text.to_string_lossy())),
        Err(error) if error.is_instance_of::<PyException>(value.py()) => {
            Ok(format!("<{}>", type_name(value)))
        }
        Err(interrupt) => Err(interrupt),
    }
}

pub fn wrong_type(value: &Bound<PyAny>, wanted: &str) -> Failure {
    shown(value).map_or_else(Failure::Raised, |shown| {
        let why = format!("expected {wanted}, not {shown} ({})", type_name(value));
        Failure::Invalid(ErrorKind::WrongType(why).into())
    })
}

fn wrong_value(value: &Bound<PyAny>, problem: impl Display) -> Failure {
    shown(value)
        .map_or_else(Failure::Raised, |shown| Error::invalid(format!("{shown} {problem}")).into())
}

/// An `int`, a NumPy integer, a whole float or a string of digits. A huge one saturates.
#[inline]
pub fn number(value: &Bound<PyAny>) -> Result<i128, Failure> {
    match plain_int(value) {
        Some(number) => Ok(number.into()),
        None => other_number(value),
    }
}

fn other_number(value: &Bound<PyAny>) -> Result<i128, Failure> {
    let py = value.py();
    let not_whole = || wrong_value(value, "is not a whole number");
    if let Ok(text) = value.cast::<PyString>() {
        return tokens::whole(text.to_string_lossy().trim()).map_err(|_| not_whole());
    }
    if value.is_instance_of::<PyFloat>() || is_numpy(value, intern!(py, "floating"))? {
        let float: f64 = value.extract()?;
        return if float.fract() == 0.0 { Ok(float as i128) } else { Err(not_whole()) };
    }
    if !value.is_instance_of::<PyBool>() && !is_numpy(value, intern!(py, "bool_"))? {
        static INDEX: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        match INDEX.import(py, "operator", "index")?.call1((value,)) {
            Ok(int) => {
                return Ok(int.extract().or_else(|_| {
                    int.lt(0).map(|negative| if negative { i128::MIN } else { i128::MAX })
                })?);
            }
            Err(error) if !is_pythons_own_type_error(py, &error) => return Err(error.into()),
            Err(_) => {}
        }
    }
    Err(wrong_type(value, "a whole number"))
}

/// Like [`number`], for a cell of a table, where a database's numbers come as `Decimal`.
#[inline]
pub fn number_in_a_cell(value: &Bound<PyAny>) -> Result<i128, Failure> {
    static DECIMAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    match number(value) {
        Err(failure)
            if failure.is_wrong_type()
                && value.is_instance(DECIMAL.import(value.py(), "decimal", "Decimal")?)? =>
        {
            Ok(tokens::whole(&value.str()?.to_string_lossy())?)
        }
        number => number,
    }
}

/// Like [`number_in_a_cell`], for an answer: what is no whole number is no error.
pub fn whole_number_in(value: &Bound<PyAny>) -> PyResult<Option<i128>> {
    match number_in_a_cell(value) {
        Err(Failure::Raised(error)) if !error.is_instance_of::<PyException>(value.py()) => {
            Err(error)
        }
        number => Ok(number.ok()),
    }
}

/// Whether `value` is of NumPy's class `name`, without importing NumPy to find out.
fn is_numpy(value: &Bound<PyAny>, name: &Bound<PyString>) -> PyResult<bool> {
    static MODULES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    let py = value.py();
    let numpy = MODULES.import(py, "sys", "modules")?.get_item(intern!(py, "numpy"))?;
    // The class is missing while another thread is still importing NumPy.
    match numpy.map(|numpy| numpy.getattr_opt(name)).transpose()?.flatten() {
        Some(class) => value.get_type().is_subclass(&class),
        None => Ok(false),
    }
}

/// Not a cast to `PyMapping`, which swallows a Ctrl-C that arrives during its check.
#[inline(always)]
pub fn is_mapping(value: &Bound<PyAny>) -> PyResult<bool> {
    static MAPPING: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    Ok(value.is_instance_of::<PyDict>()
        || (!is_sequence(value)
            && value.is_instance(MAPPING.import(value.py(), "collections.abc", "Mapping")?)?))
}

/// Whether it is of the common ordered kinds. To ask an abstract class is far slower.
#[inline(always)]
pub fn is_sequence(value: &Bound<PyAny>) -> bool {
    value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyList>()
        || as_ndarray(value).is_some()
}

/// The value, if its class is exactly NumPy's `ndarray`. NumPy is not imported to find out.
#[inline(always)]
pub fn as_ndarray<'a, 'py>(value: &'a Bound<'py, PyAny>) -> Option<&'a Bound<'py, PyUntypedArray>> {
    static NDARRAY: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = value.py();
    match NDARRAY.get(py) {
        // SAFETY: this is the class that the cast below has once accepted.
        Some(class) => (value.get_type_ptr().cast() == class.as_ptr())
            .then(|| unsafe { value.cast_unchecked() }),
        None => {
            is_numpy(value, intern!(py, "ndarray")).ok().filter(|&is_array| is_array)?;
            let array = value.cast_exact().ok()?;
            NDARRAY.get_or_init(py, || value.get_type().unbind());
            Some(array)
        }
    }
}

pub fn way(value: &Bound<PyAny>) -> Result<Way, Failure> {
    match value.cast::<PyString>() {
        Ok(text) => Ok(tokens::way(text.to_string_lossy().trim())?),
        Err(_) => Err(wrong_type(value, "the letter 'L' or 'D'")),
    }
}

/// One with a traceback comes from the caller's code, and does not say that the value is wrong.
fn is_pythons_own_type_error(py: Python, error: &PyErr) -> bool {
    error.is_instance_of::<PyTypeError>(py) && error.traceback(py).is_none()
}

/// Iterates over a collection. Text and bytes are iterable too, but are never meant as one.
pub fn iterate<'py>(
    value: &Bound<'py, PyAny>,
    wanted: &str,
) -> Result<Bound<'py, PyIterator>, Failure> {
    if value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
    {
        return Err(wrong_type(value, wanted));
    }
    value.try_iter().map_err(|error| match is_pythons_own_type_error(value.py(), &error) {
        true => wrong_type(value, wanted),
        false => error.into(),
    })
}

/// The shape of a small record: a pair, or a whole case.
pub struct Record<const N: usize> {
    /// What a message calls it.
    pub wanted: &'static str,
    pub keys: [&'static str; N],
}

impl<const N: usize> Record<N> {
    /// The fields of a mapping with these keys, or of anything ordered with this many items.
    pub fn fields<'py>(
        &self,
        value: &Bound<'py, PyAny>,
    ) -> Result<[Bound<'py, PyAny>; N], Failure> {
        if !is_mapping(value)? {
            return self.in_order(value);
        }
        let fields = self.keys.map(|key| self.field(value, key));
        self.all_of(value, fields.into_iter().collect::<Result<_, _>>()?)
    }

    pub fn in_order<'py>(
        &self,
        value: &Bound<'py, PyAny>,
    ) -> Result<[Bound<'py, PyAny>; N], Failure> {
        static SET: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let is_sequence = is_sequence(value);
        if !is_sequence && value.is_instance(SET.import(value.py(), "collections.abc", "Set")?)? {
            return Err(wrong_type(value, &format!("{}, in order", self.wanted)));
        }
        let items = if is_sequence && value.len().is_ok_and(|length| length == N) {
            // An array's iterator ends by wording an IndexError, which takes longer than the rest.
            (0..N).map(|index| value.get_item(index)).collect::<PyResult<_>>()?
        } else {
            iterate(value, self.wanted)?.take(N + 1).collect::<PyResult<_>>()?
        };
        self.all_of(value, items)
    }

    fn field<'py>(
        &self,
        mapping: &Bound<'py, PyAny>,
        key: &str,
    ) -> Result<Bound<'py, PyAny>, Failure> {
        let keys = self.keys;
        let lacking =
            || wrong_value(mapping, format_args!("has no {key:?}: it needs the keys {keys:?}"));
        field(mapping, &PyString::new(mapping.py(), key))?.ok_or_else(lacking)
    }

    fn all_of<T>(&self, value: &Bound<PyAny>, fields: Vec<T>) -> Result<[T; N], Failure> {
        fields.try_into().map_err(|_| wrong_value(value, format_args!("is not {}", self.wanted)))
    }
}

impl Record<2> {
    pub const fn pair_of(list: List) -> Record<2> {
        Record { wanted: list.pair_name(), keys: list.keys() }
    }
}

#[inline(always)]
pub fn field<'py>(
    mapping: &Bound<'py, PyAny>,
    key: &Bound<'py, PyString>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    match mapping.cast_exact::<PyDict>() {
        Ok(dict) => dict.get_item(key),
        // Asked first, so that a `defaultdict` does not make the field up.
        Err(_) => mapping.contains(key)?.then(|| mapping.get_item(key)).transpose(),
    }
}

/// The option `name`, which must be a number in `range`.
pub fn number_in<T>(name: &str, value: &Bound<PyAny>, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let number = number(value).map_err(|bad| bad.at(name))?;
    T::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (shown, low, high) = (tokens::show(number), range.start(), range.end());
        Error::invalid(format!("{shown} is out of range: use {low} to {high}")).at(name).into()
    })
}
