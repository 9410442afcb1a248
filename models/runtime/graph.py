"""Running an exported graph in onnxruntime."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from models.api import ModelError
from models.loading import map_file, release_pages


class Graph:
    def __init__(self, path: Path, *, repack: bool = True) -> None:
        """With `repack`, the frozen matrices are copied into the layout that this processor multiplies fastest.

        Without it they stay mapped from their file, which loads at once and suits a graph that runs once a request.
        """
        import onnxruntime  # here, so that requests that run no network need not wait for it

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS") or 0)  # 0 is one for each core
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # the export did that
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # they would keep the largest run's memory
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.add_session_config_entry("session.disable_prepacking", str(int(not repack)))
        options.add_session_config_entry("session.use_external_initializer_file_buffers_directly", "1")
        try:
            # onnxruntime could map these files itself, but their pages could then never be released.
            self._frozen = {file.name: map_file(file) for file in path.parent.glob("*.bin")}
            for name, mapping in self._frozen.items():
                options.add_external_initializers_from_files_in_memory([name], [mapping], [len(mapping)])
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors have no base class of their own
            raise ModelError(f"The converted model {path} is missing or damaged. Run `fiveby setup`.") from error
        for mapping in self._frozen.values():
            release_pages(mapping)  # repacking has read them
        self._inputs = [each.name for each in self._session.get_inputs()]

    def run(self, weights: Mapping[str, NDArray[Any]], **inputs: NDArray[Any]) -> list[NDArray[Any]]:
        """`weights` are trained parameters, under their names in torch. Those that the graph lacks are passed over."""
        given = {name: inputs[name] if name in inputs else weights[name] for name in self._inputs}
        outputs: list[NDArray[Any]] = self._session.run(None, given)
        return outputs
