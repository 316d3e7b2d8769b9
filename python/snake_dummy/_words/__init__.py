"""The sentences, in English and Korean."""

import tomllib
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ko")


@cache
def sections(lang: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((Path(__file__).parent / f"{lang}.toml").read_text(encoding="utf-8"))


class Words:
    def __init__(self, lang: str) -> None:
        if lang not in LANGUAGES:
            raise ValueError(f'lang: use "en" or "ko", not {lang!r}')
        self.lang = lang

    def __call__(self, key: str, /, **values: object) -> str:
        section, _, name = key.partition(".")
        return sections(self.lang)[section][name].format(**values)


ENGLISH = Words("en")
