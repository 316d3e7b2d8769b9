"""Which cases a solution gets, and the verdicts on its runs."""
