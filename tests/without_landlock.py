"""Runs Python as on a Linux with no Landlock: python tests/without_landlock.py ARGUMENT...

As under a container's filter, the call that makes a ruleset does not exist, in its children either.
"""

import ctypes
import errno
import os
import struct
import sys

LOAD_THE_CALL, SKIP_UNLESS_EQUAL, REPLY = 0x20, 0x15, 0x06
ERROR, ALLOW = 0x5_0000, 0x7FFF_0000
LANDLOCK_CREATE_RULESET = 444
SET_NO_NEW_PRIVILEGES, SET_SECCOMP, BY_A_FILTER = 38, 22, 2
STEPS = [
    (LOAD_THE_CALL, 0, 0, 0),
    (SKIP_UNLESS_EQUAL, 0, 1, LANDLOCK_CREATE_RULESET),
    (REPLY, 0, 0, ERROR | errno.ENOSYS),
    (REPLY, 0, 0, ALLOW),
]


def deny_landlock():
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in STEPS))
    program = struct.pack("HP", len(STEPS), ctypes.addressof(code))
    prctl = ctypes.CDLL(None).prctl
    assert prctl(SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0) == 0
    assert prctl(SET_SECCOMP, BY_A_FILTER, program, 0, 0) == 0


if __name__ == "__main__":
    deny_landlock()
    os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
