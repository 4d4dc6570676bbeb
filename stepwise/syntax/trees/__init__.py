"""Mathematics as people write it among words: text to tokens, to trees, to intervals."""
