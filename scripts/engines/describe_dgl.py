"""Log the versions in DGL's environment. DGL is not loaded, since a login node may have no GPU."""

import sys

from provenance import get_provenance, log_provenance

log_provenance("Finished", get_provenance("dgl", "netchron", seed=int(sys.argv[1])))
