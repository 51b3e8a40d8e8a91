"""The conversation of `souboj play`: the prompt, the handling of each line, and its help."""
