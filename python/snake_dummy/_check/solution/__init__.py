"""A solution, in whatever form it was given, as a `Subject` that can be asked cases."""
