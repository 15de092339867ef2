"""The learning loop again, compiled by Numba. It adds speed and nothing else.

`loop` is one general loop for every network and rule. It calls small compiled `pieces`, one for
each function and rule in use, so that changing either does not compile the loop again.
"""
