"""What the kernel and the exact duel know of a fight. Whatever is not declared here, they refuse.

So a rule that is added only to the readable engine makes a forecast slow, and never wrong.
"""
