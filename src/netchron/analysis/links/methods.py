"""The names of the link predictors, apart from them so that `netchron --help` stays fast."""

DEFAULT_COUNT = 100
DEFAULT_METHOD = "blend"
METHODS = (DEFAULT_METHOD, "svd", "common_neighbours", "adamic_adar", "perturbation")
