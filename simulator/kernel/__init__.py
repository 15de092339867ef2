"""The mathematics. Read `activations`, `losses`, `layers`, `backprop` and `sgd` in turn."""
