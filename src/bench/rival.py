"""What a competent engineer would assemble in Python: one worker process of it.

It does less than Molva: at-least-once delivery, and no lemmas, brands, lexicons or windows.
"""

import json
import os
from collections.abc import Callable
from multiprocessing.synchronize import Event
from pathlib import Path
from typing import Any

import numpy as np
from confluent_kafka import Consumer, Producer, TopicPartition

Classifier = Callable[[list[str]], list[dict[str, Any]]]

# How many records each rival takes at once. Those that sort cut them into batches by tokens.
RECORDS = {"A": 32, "B": 32, "C": 1024, "GPU": 8192}
LONGEST = 512
SORTED_BATCH_TOKENS = {"C": 1024, "GPU": 32_768}


def _pipeline(model: Path) -> Classifier:
    import torch
    from transformers import pipeline

    torch.set_num_threads(1)
    classify = pipeline("text-classification", str(model), device="cpu", dtype=torch.float32)
    return lambda texts: list(classify(texts, batch_size=32, truncation=True, max_length=LONGEST))


def _session(exported: Path) -> Callable[[Any, Any], Any]:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(exported / "int8.onnx", options)
    return lambda ids, mask: session.run(None, {"input_ids": ids, "attention_mask": mask})[0]


def _card(model: Path) -> Callable[[Any, Any], Any]:
    import torch
    from transformers import AutoModelForSequenceClassification

    # It would plan each new shape anew.
    torch.backends.cuda.enable_cudnn_sdp(False)
    network = AutoModelForSequenceClassification.from_pretrained(model, dtype=torch.float16).cuda()

    @torch.inference_mode()
    def run(ids: Any, mask: Any) -> Any:
        ids, mask = torch.from_numpy(ids).cuda(), torch.from_numpy(mask).cuda()
        return network(ids, attention_mask=mask).logits.float().cpu().numpy()

    return run


def _batched(rival: str, model: Path, run: Callable[[Any, Any], Any]) -> Classifier:
    from transformers import AutoConfig, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(model).backend_tokenizer
    tokenizer.enable_truncation(LONGEST)
    labels = AutoConfig.from_pretrained(model).id2label

    def groups(lengths: list[int]) -> list[list[int]]:
        if rival not in SORTED_BATCH_TOKENS:
            return [list(range(len(lengths)))]
        found: list[list[int]] = [[]]
        for index in sorted(range(len(lengths)), key=lengths.__getitem__):
            if (len(found[-1]) + 1) * lengths[index] > SORTED_BATCH_TOKENS[rival]:
                found.append([])
            found[-1].append(index)
        return found

    def classify(texts: list[str]) -> list[dict[str, Any]]:
        encoded = [each.ids for each in tokenizer.encode_batch_fast(texts)]
        lengths = np.array([len(ids) for ids in encoded])
        logits = np.empty((len(texts), len(labels)), np.float32)
        for group in groups(lengths.tolist()):
            mask = np.arange(lengths[group].max()) < lengths[group, None]
            ids = np.zeros(mask.shape, np.int64)
            ids[mask] = [token for index in group for token in encoded[index]]
            logits[group] = run(ids, mask.astype(np.int64))
        shares = np.exp(logits) / np.exp(logits).sum(1, keepdims=True)
        best = zip(shares.argmax(1).tolist(), shares.max(1).tolist(), strict=True)
        return [{"label": labels[label], "score": share} for label, share in best]

    return classify


def work(
    rival: str,
    model: Path,
    exported: Path,
    servers: str,
    prefix: str,
    partitions: list[int],
    ready: Event,
) -> None:
    """Scores `partitions` of `prefix`.tweets into `prefix`.scored until it is terminated."""
    os.environ["TOKENIZERS_PARALLELISM"] = "true" if rival == "GPU" else "false"
    if rival == "A":
        classify = _pipeline(model)
    else:
        classify = _batched(rival, model, _card(model) if rival == "GPU" else _session(exported))
    consumer = Consumer(
        {"bootstrap.servers": servers, "group.id": prefix, "enable.auto.commit": False}
    )
    consumer.assign([TopicPartition(f"{prefix}.tweets", partition, 0) for partition in partitions])
    producer = Producer({"bootstrap.servers": servers})
    ready.set()
    while True:
        messages = consumer.consume(RECORDS[rival], 0.05)
        posts = [json.loads(message.value() or b"") for message in messages]
        if posts:
            for post, result in zip(posts, classify([post["text"] for post in posts]), strict=True):
                producer.produce(f"{prefix}.scored", json.dumps(post | result).encode(), post["id"])
            producer.flush()
            consumer.commit(asynchronous=True)
