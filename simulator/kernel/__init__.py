"""The mathematics. Read `activation`, `layout`, `propagation`, `rules` and `learning` in turn."""
