"""Several encounters in a row, with what each has cost carried into the next."""
