"""Tracing a torch module into an ONNX graph. Only the converting programs import this."""

import mmap
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
import torch
from torch import Tensor, nn

_OPSET = 20


class FrozenWeights:
    """A file of pretrained arrays that graphs map. They are written one at a time, so a model is never held whole."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "frozen.bin"
        self.tensors: dict[str, onnx.TensorProto] = {}

    def add(self, model: nn.Module, name: str, tensor: Tensor) -> nn.Parameter:
        """Store the values of a parameter, and leave in the model a stand-in of the same shape that takes no memory."""
        values = tensor.numpy()
        with self._path.open("ab") as file:
            file.write(bytes(-file.tell() % mmap.PAGESIZE))
            place = {"location": self._path.name, "offset": file.tell(), "length": values.nbytes}
            values.ravel().tofile(file)
        self.tensors[name] = onnx.TensorProto(
            name=name,
            dims=values.shape,
            data_type=onnx.helper.np_dtype_to_tensor_dtype(values.dtype),
            data_location=onnx.TensorProto.EXTERNAL,
            external_data=[onnx.StringStringEntryProto(key=key, value=str(value)) for key, value in place.items()],
        )
        stand_in = nn.Parameter(torch.zeros((), dtype=tensor.dtype).expand(tensor.shape), requires_grad=False)
        owner, _, attribute = name.rpartition(".")
        setattr(model.get_submodule(owner), attribute, stand_in)
        return stand_in


class _Method(nn.Module):
    """A module's parameters, under the same names, with another function as its `forward`."""

    def __init__(self, module: nn.Module, function: Callable[..., Any]) -> None:
        super().__init__()
        for name, part in (*module.named_children(), *module.named_parameters(recurse=False)):
            setattr(self, name, part)
        self.forward = function


def export(
    path: Path,
    module: nn.Module,
    function: Callable[..., Any],
    inputs: Mapping[str, Tensor],
    varying: Mapping[str, Sequence[int]],
    frozen: FrozenWeights | None = None,
) -> None:
    """Write the graph of `function(*inputs.values())`. `varying` has the axes whose sizes may differ from these.

    The module's parameters become further inputs of the graph, except for those that are in `frozen`.
    """
    with torch.no_grad(), warnings.catch_warnings():
        # The newer exporter, torch.export, takes many times as long over a network of this depth.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            _Method(module, function),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            dynamic_axes={name: {axis: f"{name}_{axis}" for axis in axes} for name, axes in varying.items()},
            opset_version=_OPSET,
            export_params=False,
            keep_initializers_as_inputs=True,  # or parameters that now hold equal values would become one
            do_constant_folding=False,
            dynamo=False,
        )
    # Optimising takes longer than all the rest of loading. This level is the highest that suits any processor.
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(path)
    onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])

    model = onnx.load(path)
    for each in list(model.graph.input):
        if frozen and each.name in frozen.tensors:
            model.graph.input.remove(each)
            model.graph.initializer.append(frozen.tensors[each.name])
    del model.graph.value_info[:]
    for node in model.graph.node:
        node.name = ""
    path.write_bytes(model.SerializeToString())
