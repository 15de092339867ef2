"""Running scripts in the language of SNNS's batchman."""
