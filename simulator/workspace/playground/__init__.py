"""The playground: points in the plane, and a network to try on them, as ordinary documents."""
