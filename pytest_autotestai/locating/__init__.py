"""Lists the words and elements of a live page, and names an element as a reviewer would."""
