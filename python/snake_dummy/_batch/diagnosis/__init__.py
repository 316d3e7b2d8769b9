"""`diagnose`: `tally.py` counts the played batches and has `sample.py` keep some rows, in which
`weighing.py` finds the mistakes."""
