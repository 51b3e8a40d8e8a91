"""Who acts when, and what an action costs."""
