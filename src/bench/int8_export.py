"""The rivals' model: a BERT exported to ONNX, fused and quantised by ONNX Runtime's own tools."""

from pathlib import Path
from typing import Any

import torch
from onnx import TensorProto
from transformers import AutoModelForSequenceClassification


class _Attention(torch.autograd.Function):
    """The optimiser no longer recognises transformers' attention, so it is exported fused."""

    @staticmethod
    def forward(context: Any, states: torch.Tensor, *_: Any) -> torch.Tensor:
        # Tracing needs only the shape.
        return states.clone()

    @staticmethod
    def symbolic(graph: Any, *arguments: Any) -> Any:
        *inputs, heads = arguments
        fused = graph.op("com.microsoft::Attention", *inputs, num_heads_i=heads)
        return fused.setType(inputs[0].type())


class _Bert(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model
        attentions = [layer.attention.self for layer in model.bert.encoder.layer]
        triples = [(each.query, each.key, each.value) for each in attentions]
        self.weights = torch.nn.ParameterList(
            torch.cat([part.weight for part in triple]).T.contiguous() for triple in triples
        )
        self.biases = torch.nn.ParameterList(
            torch.cat([part.bias for part in triple]) for triple in triples
        )

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> Any:
        bert, heads = self.model.bert, self.model.config.num_attention_heads
        states, mask = bert.embeddings(input_ids), attention_mask.int()
        for layer, weight, bias in zip(bert.encoder.layer, self.weights, self.biases, strict=True):
            attended = _Attention.apply(states, weight, bias, mask, heads)
            states = layer.attention.output(attended, states)
            states = layer.output(layer.intermediate(states), states)
        return self.model.classifier(bert.pooler(states))


def export(model: Path, folder: Path) -> None:
    """Writes int8.onnx."""
    # Imported late, so that the caller can first switch its telemetry off.
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model

    network = AutoModelForSequenceClassification.from_pretrained(model, dtype=torch.float32)
    names, ids = ["input_ids", "attention_mask"], torch.ones(2, 9, dtype=torch.long)
    file = folder / "fp32.onnx"
    torch.onnx.export(
        _Bert(network).eval(),
        (ids, ids.tril(6)),
        file,
        input_names=names,
        dynamic_axes={name: {0: "texts", 1: "tokens"} for name in names},
        dynamo=False,
        opset_version=17,
    )
    config = network.config
    fused = optimize_model(str(file), "bert", config.num_attention_heads, config.hidden_size)
    fused.save_model_to_file(str(file))
    options = {"DefaultTensorType": TensorProto.FLOAT}
    quantize_dynamic(file, folder / "int8.onnx", extra_options=options)
