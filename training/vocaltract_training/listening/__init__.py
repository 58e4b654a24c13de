"""The listener, which hears the sounds of an attempt, and the judge that rules on them."""
