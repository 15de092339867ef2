"""Rules that train any layered network: from a gradient, or from trials, to a step."""
