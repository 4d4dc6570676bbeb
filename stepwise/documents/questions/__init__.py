"""Questions in lettered parts, as handouts, papers and generated sets pose and solve them."""
