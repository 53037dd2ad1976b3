"""Well-formedness of text that has no annotation: parsers, noise, errors and systems."""
