"""The live page during a rehearsal."""
