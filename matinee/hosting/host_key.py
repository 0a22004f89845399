"""This installation's SSH key. It never changes, or every guest's ssh would refuse to connect."""

import base64
import hashlib

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from matinee.hosting.guest_book import host_key_seed


def host_key() -> bytes:
    """The private key, in OpenSSH's format."""
    key = Ed25519PrivateKey.from_private_bytes(host_key_seed())
    return key.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, NoEncryption())


def host_fingerprint() -> str:
    """As ssh shows it on a first visit."""
    key = Ed25519PrivateKey.from_private_bytes(host_key_seed()).public_key()
    blob = base64.b64decode(key.public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH).split()[1])
    return "SHA256:" + base64.b64encode(hashlib.sha256(blob).digest()).decode().rstrip("=")
