"""Link prediction: which pairs of nodes will be linked next."""
