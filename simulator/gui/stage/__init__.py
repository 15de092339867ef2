"""The stage: one sentence, one large picture and a few controls, for the lecture hall."""
