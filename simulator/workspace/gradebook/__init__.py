"""The teacher's side of marking: finding hand-ins, marks given by hand, and what goes out."""
