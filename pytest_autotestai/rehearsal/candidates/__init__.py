"""What the person may have done, as steps on the live page."""
