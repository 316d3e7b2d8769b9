"""Running a solution: its process, its limits and its sandbox."""
