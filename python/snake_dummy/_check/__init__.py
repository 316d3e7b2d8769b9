"""Finding, shrinking and explaining the case that a solution gets wrong."""
