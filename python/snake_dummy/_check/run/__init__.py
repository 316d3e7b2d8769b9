"""Running a program or a function on a case, within limits."""
