"""What a run did to an app, seen from the browser. Shares no code with the product that it judges."""
