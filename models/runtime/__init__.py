"""Serving networks without torch.

A network is defined and trained in torch. `export` traces that definition into an ONNX graph, once and in a process
of its own. `prepared` keeps the result in the cache, and `graph` runs it in onnxruntime. Trained weights are inputs
of the graphs, so a new training needs no new export.
"""
