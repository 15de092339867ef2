"""What can be said about a network and its training: scores, codes and the error surface."""
