"""How an article leans: several members score it, and a calibrated stack weighs their scores."""
