"""BERTGraph: an encoder, an adapter from tokens to NewsIE's nodes, and a GCN."""
