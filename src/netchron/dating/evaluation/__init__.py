"""Score restored orders against true dates. Only this package sees the hidden ones."""
