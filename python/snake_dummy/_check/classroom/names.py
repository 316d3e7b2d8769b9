"""What the name of a file or a folder says about whose it is."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Words that name the work, or a part of a project, and so no person.
OF_THE_WORK = _set_of("""
    answer answers app assets assignment baekjoon bin boj build c cmake code codes com copy cpp
    data debug dist doc docs documents dummy example examples figures file files final game helper
    helpers homework hw idea image images img include input inputs java js kotlin lib libs main new
    note notes obj old org out output outputs problem program project py python release report
    reports res resources result results rust sample samples screenshot screenshots script scripts
    snake sol solution solutions solve source sources src start submission target task temp test
    testcases tests tmp try util utils v ver version x64
    결과 과제 답안 문제 백준 뱀 보고서 소스 제출 최종 코드 풀이
""")
# Words that name what a teacher or a platform puts among the students' files.
OF_THE_COURSE = _set_of("""
    announcement changelog contributing gradebook grades index instructions licence license list
    manifest readme requirements roster rubric students syllabus
    공지 명단 명렬표 안내 출석부
""")
DATA_SUFFIXES = _set_of("""
    .ans .cfg .class .csv .exe .gradle .in .ini .json .jsonl .lock .log .o .out .parquet .pyc .toml
    .tsv .xls .xlsx .xml .yaml .yml
""")
SECTION = re.compile(
    r"(?i)[a-z]?\d{0,2}|.*(?:분반|반|교시|학년)|(?:sec|section|class|group|lab|period|morning|"
    r"afternoon|evening|(?:mon|tues|wednes|thurs|fri)day)(?![a-z]).*"
)
PROJECT_FILE = re.compile(
    r"(?i)(?:setup|conftest|noxfile|__init__|build|tests?|test_.*|.*[_.](?:test|spec|config))\.\w+"
    r"|(?-i:\w*Tests?)\.(?:java|kt)"
)
TEST_FOLDERS = {"test", "tests", "__tests__"}

CANVAS = re.compile(
    r"(?P<student>.+?)_(?:LATE_)?(?P<id>\d+)_(?:\d+_(?P<own>.+)|(?:text|link)\.html)", re.IGNORECASE
)
MOODLE = re.compile(r"(?P<student>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<own>.*)")
HANDED_IN_AGAIN = re.compile(r"-\d{1,2}(?=\.\w+$)")  # Canvas makes main-1.py of main.py


class Prefixed(NamedTuple):
    """A name that a learning platform gave."""

    student: str
    own_name: str


def prefixed(name: str) -> Prefixed | None:
    if found := MOODLE.fullmatch(name):
        return Prefixed(f"{found['student']}_{found['id']}", found["own"] or name)
    if (found := CANVAS.fullmatch(name)) and person_in(found["student"]):
        own_name = HANDED_IN_AGAIN.sub("", found["own"] or name)
        return Prefixed(f"{found['student']}_{found['id']}", own_name)
    return None


def words_in(name: str) -> list[str]:
    """The name's runs of letters or of digits, in small letters, without its suffix."""
    stem = re.sub(r"(?:\.tar)?\.[A-Za-z0-9]{0,4}[A-Za-z][0-9]?$", "", name)
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", stem).lower())


def person_in(name: str) -> tuple[str, ...]:
    """The words that could tell one student from another. `hw3_main.py` has none."""
    words = words_in(name)
    own = tuple(word for word in words if word not in OF_THE_WORK and word != "3190")
    is_only_numbered = len(own) < len(words) and all(w.isdigit() and len(w) < 3 for w in own)
    return () if is_only_numbered else own


def is_a_part(name: str) -> bool:
    """Whether it names a part of a project, as `src` does. `hw1` may be a student's."""
    words = words_in(name)
    return bool(words) and all(word in OF_THE_WORK for word in words)


def is_no_ones(name: str) -> bool:
    """Whether a file that is no code is plainly not a student's work: a README, a roster, data."""
    suffix = PurePosixPath(name).suffix.lower()
    is_data = suffix in DATA_SUFFIXES or (suffix in ("", ".txt") and not person_in(name))
    return is_data or name == "Makefile" or not OF_THE_COURSE.isdisjoint(words_in(name))


def is_of_the_project(path: str) -> bool:
    """Whether this is a repository's own code, such as `setup.py` or a test."""
    *folders, name = path.split("/")
    return bool(PROJECT_FILE.fullmatch(name)) or not TEST_FOLDERS.isdisjoint(folders)
