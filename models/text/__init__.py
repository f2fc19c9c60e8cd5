"""From an article's text to what the models read: clean paragraphs, n-grams and vectors."""
