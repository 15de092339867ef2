"""What the plots of runs show, worked out without Qt."""
