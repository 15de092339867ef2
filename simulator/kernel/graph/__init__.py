"""Any network's wiring as layers over one flat vector, and the ways of running it."""
