"""The learning loops again, compiled by Numba. They add speed and nothing else.

`loop` is one general loop for every layered network and rule. It calls small compiled `formulas`,
one for each function and rule in use, so that changing either does not compile the loop again.
`extras` has those for the other losses, softmax, dropout and penalties. All work on four numbers at
once, as `lanes`. `matrices` leaves the mini-batches of wide networks to NumPy's matrix products.
"""
