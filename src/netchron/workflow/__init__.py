"""What the Snakemake workflow needs beside the library: its settings, plan and job frame."""
