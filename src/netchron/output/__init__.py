"""Show a result: as tables, graph files, figures and a page."""
