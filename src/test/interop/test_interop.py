"""Confluent's Python client writes Molva's inputs and reads every one of its outputs."""

import json
import time
import uuid
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from typing import Any

import pytest
from confluent_kafka import Consumer, Producer
from confluent_kafka.schema_registry import Schema, SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.schema_registry.error import SchemaRegistryError
from confluent_kafka.serialization import MessageField, SerializationContext
from conftest import ROOT, Molva

Event = dict[str, Any]

RELEASED = ROOT / "src/test/resources/schemas/0.1.0"
READ_SECONDS = 120
COMPLAINTS = 60
USERS_OWN = {
    "type": "record",
    "name": "Feedback",
    "fields": [
        {"name": "published", "type": {"type": "long", "logicalType": "timestamp-micros"}},
        {
            "name": "message",
            "type": {
                "type": "record",
                "name": "Message",
                "fields": [{"name": "key", "type": "long"}, {"name": "words", "type": "string"}],
            },
        },
    ],
}


def registry(molva: Molva) -> SchemaRegistryClient:
    return SchemaRegistryClient({"url": molva.registry})


def context(topic: str) -> SerializationContext:
    return SerializationContext(topic, MessageField.VALUE)


def send(molva: Molva, topic: str, values: list[bytes]) -> None:
    producer = Producer({"bootstrap.servers": molva.brokers})
    for value in values:
        producer.produce(topic, value)
    assert producer.flush(READ_SECONDS) == 0


def send_avro(molva: Molva, topic: str, schema: str, posts: list[Event]) -> None:
    encode = AvroSerializer(registry(molva), schema)
    send(molva, topic, [encode(post, context(topic)) for post in posts])


def first(
    molva: Molva, topic: str, wanted: Callable[[Event], bool], reader_schema: str | None = None
) -> Event:
    decode = AvroDeserializer(registry(molva), reader_schema)
    settings = {
        "bootstrap.servers": molva.brokers,
        "group.id": str(uuid.uuid4()),
        "auto.offset.reset": "earliest",
        "isolation.level": "read_committed",
    }
    with closing(Consumer(settings)) as consumer:
        consumer.subscribe([topic])
        deadline = time.monotonic() + READ_SECONDS
        while time.monotonic() < deadline:
            if (message := consumer.poll(0.2)) is not None:
                assert message.error() is None
                event: Event = decode(message.value(), context(topic))
                if wanted(event):
                    return event
    raise AssertionError(f"nothing that was wanted came on {topic}")


def test_posts_become_scored_events_windows_and_an_alert(molva: Molva) -> None:
    now = datetime.now(UTC)
    quiet = [
        {"id": f"quiet-{i}", "text": "ВТБ открыл офис", "created_at": now - timedelta(minutes=i)}
        for i in range(30, 180, 10)
    ]
    angry = [
        {"id": f"angry-{i}", "text": "ВТБ ужасный банк, ненавижу", "created_at": now}
        for i in range(COMPLAINTS)
    ]
    send_avro(molva, "molva.tweets", (ROOT / "schemas/Post.avsc").read_text(), quiet + angry)

    scored = first(molva, "molva.scored", lambda event: event["id"] == "angry-0")
    assert abs(scored["created_at"] - now) < timedelta(milliseconds=1)
    assert [(brand["brand"], brand["label"]) for brand in scored["brands"]] == [("vtb", "negative")]
    window = first(
        molva,
        "molva.brand-sentiment",
        lambda event: (
            event["window"] == "last-24h"
            and event["negative"] + event["neutral"] + event["positive"] == len(quiet + angry)
        ),
    )
    assert (window["brand"], window["by_source"]["tweet"]["negative"]) == ("vtb", COMPLAINTS)
    alert = first(molva, "molva.alerts", lambda event: event["brand"] == "vtb")
    assert alert["negative"] > alert["expected"]


def test_a_users_own_schema_is_mapped_and_a_released_consumer_reads_on(molva: Molva) -> None:
    published = datetime(2026, 3, 1, 9, 30, tzinfo=UTC)
    post = {"published": published, "message": {"key": 17, "words": "Спасибо МТС, всё отлично"}}
    send_avro(molva, "molva.reviews", json.dumps(USERS_OWN), [post])
    released = (RELEASED / "ScoredPost.avsc").read_text()
    scored = first(molva, "molva.scored", lambda event: event["id"] == "17", released)
    assert (scored["source"], scored["created_at"]) == ("review", published)
    assert scored["label"] == "positive"


@pytest.mark.parametrize(
    ("value", "code"),
    [
        (b"not a post", "malformed"),
        (b"\x00\x7f\x00\x00\x01body", "unknown_schema"),
        (b"\x00\xff\xff\xff\xffbody", "unknown_schema"),
        (b"\x00\x00\x00\x00\x00body", "unknown_schema"),
        (b"\x01" + bytes(range(16)) + b"body", "unknown_schema"),
    ],
)
def test_a_bad_record_is_rejected_with_its_bytes(molva: Molva, value: bytes, code: str) -> None:
    send(molva, "molva.tweets", [value])
    assert first(molva, "molva.rejected", lambda event: event["value"] == value)["code"] == code


@pytest.mark.parametrize("released", sorted(path.name for path in RELEASED.iterdir()))
def test_the_registry_takes_each_schema_after_its_release(molva: Molva, released: str) -> None:
    client = registry(molva)
    client.register_schema(released, Schema((RELEASED / released).read_text(), "AVRO"))
    client.set_compatibility(released, "FULL")
    assert client.get_compatibility(released) == "FULL"
    current = Schema((ROOT / "schemas" / released).read_text(), "AVRO")
    other = Schema(json.dumps(USERS_OWN), "AVRO")
    assert client.test_compatibility(released, current)
    assert not client.test_compatibility(released, other)
    client.register_schema(released, current)
    with pytest.raises(SchemaRegistryError) as refusal:
        client.register_schema(released, other)
    assert refusal.value.http_status_code == 409
