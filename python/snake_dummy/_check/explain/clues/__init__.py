"""What can be said of a failure that may have no name."""
