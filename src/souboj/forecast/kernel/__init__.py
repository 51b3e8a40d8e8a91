"""The fast simulator: the round loop and tactics once more, on records of integers.

It plays the readable engine's fights die for die. Whatever depends only on a sheet is worked out
by the readable rules when a fight is packed, and the arithmetic of a blow is their own functions.
Only `compiler` knows of numba; the rest is the subset of Python that numba compiles, and runs
without it too.
"""
