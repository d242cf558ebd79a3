"""From tables to events, and from events to one network."""
