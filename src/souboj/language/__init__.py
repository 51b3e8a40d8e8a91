"""Czech and English: reading commands and values, and wording everything that is shown."""
