"""The papers' experiments beyond their main tables, and the audit."""
