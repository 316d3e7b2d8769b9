"""Games second by second: many that step together, and the table of one's seconds."""
