"""What `weft explain` works out and prints. It shows names and numbers, never free text."""
