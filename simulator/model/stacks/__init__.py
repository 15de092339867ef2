"""Networks that are described layer by layer, such as convolutional ones, and have no links."""
