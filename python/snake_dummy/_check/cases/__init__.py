"""The cases that a solution gets, and the subtask of each."""
