"""Writes src/test/resources/models: tiny random checkpoints, and what transformers makes of them.

Run it again, in the environment of models/train, whenever models/default changes.
"""

import json
import shutil
from pathlib import Path

import tokenizers
import torch
import transformers as hf

ROOT = Path(__file__).resolve().parents[3]
OUT = ROOT / "src/test/resources/models"
TEXTS = [
    "",
    "плохой банк",
    "Отличный банк, всё решили за пять минут)))",
    "The support was rude and useless, but they fixed it 👍🏽 👨‍👩‍👧",
    "ещё раз: приложение не работает третий день, а поддержка молчит!",
]
SIZES = {"vocab_size": 400, "max_position_embeddings": 130, "initializer_range": 0.2}
BERT = {
    "hidden_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "intermediate_size": 48,
}


def record(name, folder):
    model = hf.AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)
    tokenizer = hf.AutoTokenizer.from_pretrained(folder)
    expected = []
    for text in TEXTS:
        ids = tokenizer(text, return_tensors="pt")["input_ids"]
        shares = model(input_ids=ids).logits.softmax(-1)[0].tolist()
        by_label = {model.config.id2label[i].lower(): round(p, 6) for i, p in enumerate(shares)}
        expected.append({"text": text, "ids": ids[0].tolist(), **by_label})
    lines = [json.dumps(each, ensure_ascii=False) + "\n" for each in expected]
    (OUT / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


def checkpoint(name, config, labels, dtype=torch.float32):
    config.id2label = dict(enumerate(labels))
    config.label2id = {label: i for i, label in enumerate(labels)}
    model = hf.AutoModelForSequenceClassification.from_config(config)
    for parameter in model.parameters():
        # Biases start at zero and norms at one, which would hide a graph that left them out.
        parameter.data += 0.1 * torch.randn_like(parameter)
    model.to(dtype).save_pretrained(OUT / name)
    return model.eval()


def word_pieces(name, lower_case):
    letters = sorted(set("".join(TEXTS) + "".join(TEXTS).lower()) - {" "})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "банк", "плохой", "support"]
    pieces += letters + [f"##{letter}" for letter in letters]
    (OUT / name / "vocab.txt").write_text("\n".join(pieces) + "\n", encoding="utf-8")
    (OUT / name / "tokenizer_config.json").write_text(json.dumps({"do_lower_case": lower_case}))


def main():
    torch.manual_seed(1)
    shutil.rmtree(OUT, ignore_errors=True)
    bert = checkpoint("bert", hf.BertConfig(**SIZES, **BERT), ["NEUTRAL", "POSITIVE", "NEGATIVE"])
    word_pieces("bert", lower_case=False)

    config = hf.DistilBertConfig(
        **SIZES, dim=32, n_layers=2, n_heads=4, hidden_dim=48, activation="relu"
    )
    checkpoint("distilbert", config, ["NEGATIVE", "POSITIVE"], torch.bfloat16)
    word_pieces("distilbert", lower_case=True)

    config = hf.RobertaConfig(**SIZES, **BERT, hidden_act="gelu_new", type_vocab_size=1)
    checkpoint("roberta", config, ["negative", "neutral", "positive"], torch.float16)
    pairs = tokenizers.ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    pairs.train_from_iterator(TEXTS, vocab_size=330, min_frequency=1, special_tokens=special)
    pairs.post_processor = tokenizers.processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    pairs.save(str(OUT / "roberta/tokenizer.json"), pretty=False)

    shutil.copytree(OUT / "bert", OUT / "export", ignore=shutil.ignore_patterns("*.safetensors"))
    names = ["input_ids", "attention_mask", "token_type_ids"]
    ids = torch.ones(2, 7, dtype=torch.long)
    bert.set_attn_implementation("eager")
    torch.onnx.export(
        bert,
        (),
        OUT / "export/model.onnx",
        kwargs=dict(zip(names, (ids, ids.tril(5), ids * 0), strict=True)),
        input_names=names,
        dynamic_axes={name: {0: "texts", 1: "tokens"} for name in names},
        dynamo=False,
    )

    for name in ("bert", "distilbert", "roberta"):
        record(name, OUT / name)
    record("default", ROOT / "models/default")


if __name__ == "__main__":
    main()
