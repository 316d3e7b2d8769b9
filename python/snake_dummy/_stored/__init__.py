"""How pickles hold things, and how those of earlier releases are brought up to date.

No other code knows what an earlier release stored. All here is plain values and arrays, so a class
only hands its parts over and takes them back.
"""
