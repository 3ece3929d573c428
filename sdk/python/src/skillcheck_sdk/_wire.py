"""The part of the protobuf encoding that provider.proto uses.

Every field there is text, bytes or a message. So these few lines stand in for generated stubs,
which would tie each provider to one version of the protobuf package.
"""

from collections import defaultdict

_LENGTH_DELIMITED = 2


def field(number: int, *values: str | bytes) -> bytes:
    """Encode a field once for each value. A message is its fields joined."""
    encoded = b""
    for value in values:
        data = value.encode() if isinstance(value, str) else value
        encoded += _varint(number << 3 | _LENGTH_DELIMITED) + _varint(len(data)) + data
    return encoded


def parse(message: bytes) -> defaultdict[int, list[bytes]]:
    """Return the values of a message by field number."""
    fields: defaultdict[int, list[bytes]] = defaultdict(list)
    at = 0
    while at < len(message):
        key, at = _read_varint(message, at)
        length, at = _read_varint(message, at)
        if key & 7 != _LENGTH_DELIMITED or at + length > len(message):
            raise ValueError("the request is not one of protocol version 1")
        fields[key >> 3].append(message[at : at + length])
        at += length
    return fields


def _varint(number: int) -> bytes:
    low, high = number & 0x7F, number >> 7
    return bytes([low | 0x80]) + _varint(high) if high else bytes([low])


def _read_varint(data: bytes, at: int) -> tuple[int, int]:
    number = shift = 0
    while data[at] & 0x80:
        number |= (data[at] & 0x7F) << shift
        at, shift = at + 1, shift + 7
    return number | data[at] << shift, at + 1
