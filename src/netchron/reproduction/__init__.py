"""The experiments, figures and verdicts that only the two papers call for. No verb uses them."""
