"""Programs that run beside or around a solution. None of them imports the package."""
