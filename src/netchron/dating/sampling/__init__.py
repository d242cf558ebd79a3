"""What a ranker may learn from: the dates that a run keeps."""

OWN_GAPS = "own"
MISSING = ("random", "recent", "early", "famous", "by node", "among nodes", "by group", "by region")
"""The names of the `patterns`, apart from them so that `netchron --help` stays fast."""
