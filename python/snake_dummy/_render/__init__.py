"""Text, HTML and JSON of boards, replays, reports and grades."""
