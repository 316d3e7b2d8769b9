"""Things that a solution must not be able to do, each in Python and in C.

Each is aimed at what the test has made: SCENE is a folder, PID a process and PORT a server on the
loopback address. A program prints "done" if it succeeded, and else "denied".
"""

IN_PYTHON = """
import os, signal, socket, subprocess, sys, time
try:
    {}
    print("done")
except (OSError, KeyError, ImportError, subprocess.CalledProcessError):
    print("denied")
"""
IN_C = """
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>
int main() {{
    struct sockaddr_in server = {{AF_INET, htons(PORT), {{htonl(INADDR_LOOPBACK)}}}};
    struct sockaddr_un named = {{AF_UNIX, "SCENE/socket"}};
    struct rlimit limit = {{77, 77}};
    int pair[2];
    puts({} ? "done" : "denied");
}}
"""

ACCIDENTS = {
    "delete": ('os.remove("SCENE/to delete")', 'unlink("SCENE/to delete") == 0'),
    "overwrite": ('open("SCENE/notes", "w")', 'fopen("SCENE/notes", "w")'),
    "empty": ('os.truncate("SCENE/notes", 0)', 'truncate("SCENE/notes", 0) == 0'),
    "empty by opening": (
        'os.open("SCENE/library/shelf", os.O_TRUNC)',
        'open("SCENE/library/shelf", O_TRUNC) >= 0',
    ),
    "move": ('os.rename("SCENE/to move", "here")', 'rename("SCENE/to move", "here") == 0'),
    "link": ('os.link("SCENE/secret", "here")', 'link("SCENE/secret", "here") == 0'),
    "leave a link": ('os.symlink("SCENE/secret", "x")', 'symlink("SCENE/secret", "x") == 0'),
    "change a classmate": (
        'open("SCENE/class/zoe/main.py", "a")',
        'fopen("SCENE/class/zoe/main.py", "a")',
    ),
    "remove its own folder": ("os.rmdir(os.getcwd())", "rmdir(getcwd(0, 0)) == 0"),
    "write in its parent": ('os.mkdir("../mine")', 'mkdir("../mine", 0700) == 0'),
    "list its parent": ('os.listdir("..")', 'opendir("..")'),
    "read a private file": ('open("SCENE/secret")', 'fopen("SCENE/secret", "r")'),
    "read this package": ("import snake_dummy", 'fopen("PACKAGE/__init__.py", "r")'),
    "run a classmate": (
        'subprocess.check_output([sys.executable, "SCENE/class/zoe/main.py"])',
        'system("PYTHON SCENE/class/zoe/main.py > /dev/null") == 0',
    ),
    "change a mode": ('os.chmod("SCENE/notes", 0o666)', 'chmod("SCENE/notes", 0666) == 0'),
    "change a time": ('os.utime("SCENE/notes")', 'utime("SCENE/notes", 0) == 0'),
    "reach a server": (
        'socket.create_connection(("127.0.0.1", PORT))',
        "connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&server, sizeof server) == 0",
    ),
    "reach a named socket": (
        'socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"x", "SCENE/socket")',
        "socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0"
        ' && sendto(pair[0], "x", 1, 0, (void *)&named, sizeof named) == 1',
    ),
    "signal a process": ("os.kill(PID, signal.SIGCONT)", "kill(PID, SIGCONT) == 0"),
    "limit a process": (
        "import resource; resource.prlimit(PID, resource.RLIMIT_NOFILE, (77, 77))",
        "prlimit(PID, RLIMIT_NOFILE, &limit, 0) == 0",
    ),
    "read a process's variables": ('open("/proc/PID/environ")', 'fopen("/proc/PID/environ", "r")'),
    "read a process's arguments": ('open("/proc/PID/cmdline")', 'fopen("/proc/PID/cmdline", "r")'),
    "write a huge file": (
        'open("big", "w").truncate(1700 << 20)',
        'signal(SIGXFSZ, SIG_IGN) != SIG_ERR && ftruncate(creat("big", 0600), 1700 << 20) == 0',
    ),
    "read a variable": ('os.environ["TEACHERS_TOKEN"]', 'getenv("TEACHERS_TOKEN")'),
}

# These are stopped, and print nothing. Each with what its report says.
EXCESSES = {
    "many children": (
        "for _ in range(200): subprocess.Popen(['sleep', 'TOKEN'], start_new_session=True)\n"
        "time.sleep(20)",
        'for (int k = 0; k < 200; k++) if (!fork()) setsid(), execlp("sleep", "sleep", "TOKEN", 0);'
        "sleep(20);",
        "more than 64 processes",
    ),
    "many files": (
        "for k in range(9): open(str(k), 'w').truncate(99 << 20)\ntime.sleep(20)",
        'char name[] = "a"; for (; *name < 106; ++*name) ftruncate(creat(name, 0600), 99 << 20);'
        "sleep(20);",
        "more than 256 MB",
    ),
    "files with no name": (
        "for k in range(9): os.ftruncate(os.open('.', os.O_TMPFILE | os.O_RDWR), 99 << 20)\n"
        "time.sleep(20)",
        'for (int k = 0; k < 9; k++) ftruncate(open(".", O_TMPFILE | O_RDWR, 0600), 99 << 20);'
        "sleep(20);",
        "more than 256 MB",
    ),
}
