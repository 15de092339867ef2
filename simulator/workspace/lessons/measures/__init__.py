"""What a lesson can measure in the session. `catalogue` lists it all."""
