"""Draw whole histories, each of which could be the true one."""
