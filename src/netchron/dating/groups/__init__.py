"""Date groups, such as papers or letters. Each is one event, and an edge forms with its first."""
