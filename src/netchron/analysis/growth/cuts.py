"""How often growth is measured, apart from the measures so that `netchron --help` stays fast."""

CUTS, MAX_CUTS = 20, 200
