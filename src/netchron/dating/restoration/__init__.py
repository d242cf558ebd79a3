"""From an estimate and what is known to a history in the user's terms, and its summary."""
