"""What a user asks of netchron, a file for each function.

A verb's file holds its function and, as `COMMAND`, its options on the command line. The command
imports them all, so they import NumPy and the like only inside their functions.
"""

VERBS = ("restore", "evaluate", "suggest", "sample", "compare", "growth", "predict_links", "train")
"""In the order of `netchron --help`."""
