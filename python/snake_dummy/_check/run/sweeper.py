"""Ends every process of a workspace, and removes its folder.

As a program, it does so if the checker dies, which closes its standard input unwritten.
"""

import os
import sys

MARK = "SNAKE_DUMMY_WORKSPACE"


def sweep(folder: str) -> None:
    """A process can leave its group and its parent, but it takes its environment along."""
    import shutil
    from contextlib import suppress

    import psutil

    for _ in range(20):  # they may be starting others meanwhile
        strays = 0
        for process in psutil.process_iter():
            # On macOS, psutil 7 raises SystemError for a process that it may not read.
            with suppress(psutil.Error, OSError, SystemError):
                if process.environ().get(MARK) == os.path.basename(folder):
                    process.kill()
                    strays += 1
        if not strays:
            break
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__" and not os.read(0, 1):
    sweep(sys.argv[1])
