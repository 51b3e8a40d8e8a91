"""What every edition shares: the fight, commands, events, questions and explained numbers."""
