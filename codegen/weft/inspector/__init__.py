"""`weft inspect`: serves the page in page/, and answers it from a running game or from files."""
