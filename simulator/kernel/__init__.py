"""The mathematics. Read `activations`, `losses`, `layers`, `backprop` and `sgd` in turn.

Then come `softmax`, `dropout`, `stacking`, `convolution`, `pooling` and `batch_normalisation`.
"""
