"""SNNS's own files: .net, .pat, .res and .cfg."""
