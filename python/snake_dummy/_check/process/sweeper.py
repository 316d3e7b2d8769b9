"""Ends every process of a workspace, and removes its folder.

As a program, it does so if the checker dies, which closes its standard input unwritten.
"""

import os
import sys

MARK = "SNAKE_DUMMY_WORKSPACE"


def sweep(folder: str) -> None:
    """A process that is not confined can leave its group, but it takes its environment along."""
    import signal
    from contextlib import suppress

    import psutil

    for _ in range(20):  # they may be starting others meanwhile
        leftovers = 0
        for process in psutil.process_iter():
            # On macOS, psutil 7 raises SystemError for a process that it may not read.
            with suppress(psutil.Error, OSError, SystemError):
                if process.environ().get(MARK) == os.path.basename(folder):
                    leftovers += 1
                    if sys.platform != "win32" and os.getpgid(process.pid) == process.pid:
                        os.killpg(process.pid, signal.SIGKILL)
                    process.kill()
        if not leftovers:
            break
    remove(folder)


def remove(folder: str | os.PathLike[str]) -> None:
    """Removes what it can of a folder, even one so deep that it would overflow `rmtree`."""
    from contextlib import suppress

    with suppress(OSError):
        os.rmdir(folder)
        return
    folders = [os.fspath(folder)]
    for each in folders:
        with suppress(OSError):
            os.chmod(each, 0o700)
            for entry in list(os.scandir(each)):
                with suppress(OSError):
                    if _is_a_real_folder(entry):
                        # Each is moved to the top, so that no path grows too long.
                        os.chmod(entry.path, 0o700)
                        os.rename(entry.path, moved := os.path.join(folder, os.urandom(8).hex()))
                        folders.append(moved)
                    else:
                        os.unlink(entry.path)
    for each in reversed(folders):
        with suppress(OSError):
            os.rmdir(each)


def _is_a_real_folder(entry: os.DirEntry[str]) -> bool:
    is_a_junction = getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0)
    return entry.is_dir(follow_symlinks=False) and not is_a_junction


if __name__ == "__main__" and not os.read(0, 1):
    sweep(sys.argv[1])
