"""A day in the kernel: a battle for each fight, and one for each camp between two fights.

It is compiled apart from the kernel of single fights, so that it does not slow that one down.
"""
