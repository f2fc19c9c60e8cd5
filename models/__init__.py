"""The text encoder, the graph embeddings, KGAP, and the runs that training leaves behind."""

import warnings

# PyG calls it on import, and users can do nothing about that.
warnings.filterwarnings("ignore", message="`torch.jit.script` is ")
