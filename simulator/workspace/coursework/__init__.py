"""From a course's data files to a trained and scored network."""
