"""One reader for each way that articles come: JSON, plain text, and the SemEval and AllSides layouts."""
