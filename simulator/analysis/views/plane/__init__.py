"""What a network and its units compute over a plane through the inputs."""
