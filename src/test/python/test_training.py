import json
import subprocess
import sys
from pathlib import Path

import pytest
import torch

import fitting
from examples import MARKER, Example, Row, certain, merge, prepare
from fitting import Schedule, fit
from judging import fpn, predict
from losses import Distillation
from network import Network

ROOT = Path(__file__).resolve().parents[3]
TINY = str(ROOT / "src/test/resources/models/bert")
NEGATIVE, NEUTRAL, POSITIVE = map(certain, ("negative", "neutral", "positive"))


def write(file, posts):
    file.write_text("".join(json.dumps(post) + "\n" for post in posts))
    return file


def score(model, file):
    command = [ROOT / "molva", "score", file, "--model", model, "--precision", "fp32"]
    return [json.loads(line) for line in subprocess.check_output(command).splitlines()]


def test_rows_of_one_text_become_one_example():
    def row(text, markers, brand, label):
        return Row("", "", text, markers, brand, label)

    assert merge(
        [
            row("two", ["a", "b", "a"], "a", "negative"),
            row("two", ["a", "b", "a"], "b", "positive"),
            row("unnamed", ["b"], "a", "positive"),
            row("no brand given", ["a"], None, "negative"),
        ]
    ) == [
        Example("two", (NEUTRAL, NEGATIVE, POSITIVE, NEGATIVE)),
        Example("unnamed", (POSITIVE, None)),
        Example("no brand given", (NEGATIVE, NEGATIVE)),
    ]


@pytest.mark.parametrize("name", ["default", "lebert-cnn"])
def test_training_and_serving_read_a_long_text_alike(tmp_path, name):
    text = "Ну и плохой день. " * 70 + "МТС ужасен, а ВТБ молодцы. " + "Вот так. " * 20
    file = write(tmp_path / "posts.jsonl", [{"text": text}])
    network = Network(ROOT / "models" / name)
    logits = predict(network, merge(prepare(file, *network.focus.options())))[0]
    event = score(name, file)[0]
    served = [list(each["probabilities"].values()) for each in [event, *event["brands"]]]
    # Training may run in bfloat16.
    assert torch.allclose(logits.softmax(-1), torch.tensor(served), atol=0.02)


@pytest.mark.parametrize("extra", [[], ["--cnn", "--ngram", "3", "--replace-terms"]])
def test_the_command_writes_a_model_that_molva_loads(tmp_path, extra):
    words = {"negative": "плохой", "neutral": "support", "positive": "банк"}
    posts = [
        {
            "text": f"ВТБ {word} {'а' * (n % 3)}{'е' * (n // 3 % 3)} {'и ' * (n // 9)}",
            "label": label,
        }
        for n in range(45)
        for label, word in words.items()
    ]
    file = write(tmp_path / "posts.jsonl", posts)
    options = ["--encoder", TINY, "--epochs", "60", "--learning-rate", "3e-3"]
    command = [sys.executable, ROOT / "models/train/train.py", file, "--out", tmp_path / "own"]
    subprocess.run([*command, *options, *extra], check=True)
    events = score(tmp_path / "own", file)[:60]
    assert [event["brands"][0]["label"] for event in events] == [p["label"] for p in posts[:60]]


def test_a_student_learns_a_teacher_without_labels():
    torch.manual_seed(1)
    words = ["плохой", "support", "банк"]
    labelled = [
        Example(f"{MARKER} {word}" + " и" * n, (target, target))
        for word, target in zip(words, (NEGATIVE, NEUTRAL, POSITIVE), strict=True)
        for n in range(4)
    ]
    schedule = Schedule(80, 3e-3, dropout=0)
    teacher, student = Network(TINY), Network(TINY, hidden_act="relu")
    fit(teacher, lambda _: labelled, schedule)
    texts = [Example.unlabelled(example.text) for example in labelled]
    fit(student, lambda _: texts, schedule, loss=Distillation(teacher, student))
    assert fpn(student, labelled) == 100


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "CHECKPOINT_STEPS", 2)
    examples = [Example(f"{MARKER} банк" + " а" * n, (NEGATIVE, POSITIVE)) for n in range(9)]
    schedule = Schedule(1, 1e-3, batch_tokens=16, dropout=0)

    def train(crash_after=None):
        network = Network(TINY)
        calls = []

        def count(*_):
            calls.append(1)
            if len(calls) == crash_after:
                raise KeyboardInterrupt

        network.model.classifier.register_forward_hook(count)
        fit(network, lambda _: examples, schedule, [], tmp_path / "checkpoint.pt")
        return network.output_layer().weight, len(calls)

    whole, steps = train()
    with pytest.raises(KeyboardInterrupt):
        train(crash_after=6)
    resumed, later_steps = train()
    assert later_steps == steps - 4
    assert torch.equal(resumed, whole)
