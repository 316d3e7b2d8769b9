"""A solution and a case in, one Run out."""
