"""A day in the kernel: a battle for each fight, and between two of them one for the camp.

It is compiled apart from the kernel of one fight, which so pays nothing for it.
"""
