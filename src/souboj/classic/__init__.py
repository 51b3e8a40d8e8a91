"""Classic Dračí doupě with the supplementary rules of David Zbíral: a file for each topic."""
