"""What is worth doing: offered to the game master, or done when nobody says."""
