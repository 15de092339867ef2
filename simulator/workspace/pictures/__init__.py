"""Wandering through an autoencoder's codes and fooling a classifier, for every front end."""
