"""Makes the next models/default: a large teacher is fine-tuned, and distilled into this one."""

from pathlib import Path

import torch

import vocabulary
from examples import HOME
from fitting import Schedule, fit
from judging import calibrate
from losses import Distillation
from mixtures import Mixtures
from network import Network
from stages import Stages, main

PIECES = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TEACHER = "FacebookAI/xlm-roberta-large"
VOCABULARY = 32_000
TEACHER_SEEDS = (1, 2, 3)


def student_start(stages: Stages) -> Path:
    """The model that is shipped now, with the vocabulary that suits today's corpus."""

    def make(_: Path) -> Network:
        source = Network(PIECES)
        vocabulary.prune(source, stages.corpus().texts(), VOCABULARY)
        # In int8 a ReLU is free, and a GELU takes a seventh of the time.
        network = Network(HOME / "models/default", hidden_act="relu")
        vocabulary.adopt(network, source.tokenizer, source.embeddings())
        return network

    return stages.network("student-start", make)


def teacher_start(stages: Stages) -> Path:
    def make(_: Path) -> Network:
        network = Network(TEACHER)
        vocabulary.adopt(network, Network(student_start(stages)).tokenizer)
        return network

    return stages.network("teacher-start", make)


def fine_tuned(stages: Stages, seed: int) -> Path:
    def make(checkpoint: Path) -> Network:
        corpus, network = stages.corpus(), Network(teacher_start(stages))
        schedule = Schedule(3, 1.5e-5, batch_tokens=2048, frozen_layers=4, seed=seed)
        fit(network, Mixtures(corpus).for_teacher, schedule, corpus.validation, checkpoint)
        return network

    return stages.network(f"teacher-{seed}", make)


def teacher(stages: Stages) -> Path:
    """The mean of several fine-tunings' weights, which costs no more to run than one."""

    def make(_: Path) -> Network:
        networks = [Network(fine_tuned(stages, seed)) for seed in TEACHER_SEEDS]
        for same in zip(*(network.model.parameters() for network in networks), strict=True):
            same[0].data = torch.stack([parameter.data for parameter in same]).mean(0)
        calibrate(networks[0], stages.corpus().validation)
        return networks[0]

    return stages.network("teacher", make)


def student(stages: Stages) -> Path:
    def make(checkpoint: Path) -> Network:
        corpus, network = stages.corpus(), Network(student_start(stages))
        loss = Distillation(Network(teacher(stages)), network)
        schedule = Schedule(88, 3e-4, batch_tokens=10_240, dropout=0)
        fit(network, Mixtures(corpus).for_student, schedule, corpus.validation, checkpoint, loss)
        calibrate(network, corpus.validation + corpus.english_validation)
        return network

    return stages.network("student", make)


if __name__ == "__main__":
    main(__doc__, "default", student)
