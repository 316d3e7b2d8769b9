"""`Report` and `Grades`, as text and as pages."""
