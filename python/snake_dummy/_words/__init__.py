"""The sentences, in English and Korean."""

import tomllib
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

SPOKEN_LANGUAGES = ("en", "ko")


@cache
def sections(lang: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((Path(__file__).parent / f"{lang}.toml").read_text(encoding="utf-8"))


class Counting(Formatter):
    """In `{count:the one case|all # cases}`, the first form is for 1, and # is the number."""

    def format_field(self, value: Any, format_spec: str) -> Any:
        if "|" not in format_spec:
            return super().format_field(value, format_spec)
        one, several = format_spec.split("|")
        number = f"{value:g}" if isinstance(value, float) else str(value)
        return (one if value == 1 else several).replace("#", number)


class Words:
    def __init__(self, lang: str) -> None:
        if lang not in SPOKEN_LANGUAGES:
            raise ValueError(f'lang: use "en" or "ko", not {lang!r}')
        self.lang = lang

    def __call__(self, key: str, /, **values: object) -> str:
        section, _, name = key.partition(".")
        return Counting().vformat(sections(self.lang)[section][name], (), values)


ENGLISH = Words("en")
