"""Asks the person at the browser where a rehearsal would stop, and writes down what they show."""
