"""The numbers behind the pictures of a stack. The input is layer 0, and the first layer is 1."""
