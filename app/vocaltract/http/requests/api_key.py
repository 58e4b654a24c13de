"""The optional API key, and the short-lived tokens that stand in for it in a browser."""

import hashlib
import hmac
import time


class ApiKey:
    """A token is its expiry time, signed. Any replica that has the key can check it."""

    def __init__(self, key: str) -> None:
        self._digest = _digest(key)
        # Stretched, so that someone who holds a token cannot cheaply try guesses at the key against it.
        self._signing_key = hashlib.pbkdf2_hmac("sha256", key.encode(), b"vocaltract tokens", 200_000)

    def matches(self, presented: str) -> bool:
        return hmac.compare_digest(_digest(presented), self._digest)

    def token(self, expires_at: int) -> str:
        return self._signed(str(expires_at))

    def accepts_token(self, presented: str) -> bool:
        expires_at = presented.partition(".")[0]
        genuine = hmac.compare_digest(presented.encode(), self._signed(expires_at).encode())
        return genuine and time.time() < int(expires_at)

    def _signed(self, text: str) -> str:
        return f"{text}.{hmac.digest(self._signing_key, text.encode(), 'sha256').hex()}"


def _digest(key: str) -> bytes:
    """Digests have one length, so comparing them does not tell the key's."""
    return hashlib.sha256(key.encode()).digest()
