"""How each shipped model is made from the public data."""
