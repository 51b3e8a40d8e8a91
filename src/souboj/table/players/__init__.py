"""What players may do: their seats, what they know, the commands that are theirs."""
