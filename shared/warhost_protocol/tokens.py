"""Players' tokens: JSON Web Tokens, signed with a shared secret or a private key."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import jwt
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from warhost_protocol.messages import Name, first_problem

AUDIENCE = "warhost"
LEEWAY_S = 30  # for clocks that disagree
SHORTEST_SECRET, SHORTEST_RSA_BITS = 32, 2048
CURVES = {"secp256r1": "ES256", "secp384r1": "ES384", "secp521r1": "ES512"}


class TokenError(ValueError):
    """A key that cannot be used, or a token that cannot be made or trusted."""


class ExpiredError(TokenError):
    pass


class Claims(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)

    account: Annotated[str, Field(alias="sub", min_length=1, max_length=200)]
    character: Name
    player_class: Annotated[str | None, Field(alias="class", max_length=100)] = None


class Key(NamedTuple):
    """The key settles the algorithm. A token never gets to choose."""

    material: Any
    algorithm: str


def secret_key(secret: str) -> Key:
    if len(secret.encode()) < SHORTEST_SECRET:
        raise TokenError(f"a token secret needs {SHORTEST_SECRET} characters or more")
    if "-----BEGIN" in secret or secret.startswith("ssh-"):
        raise TokenError("a token secret is shared text; give a key as a file instead")
    return Key(secret, "HS256")


def key_from(file: Path, *, private: bool) -> Key:
    try:
        pem = file.read_bytes()
        key = (
            serialization.load_pem_private_key(pem, None)
            if private
            else serialization.load_pem_public_key(pem)
        )
    except OSError as error:
        raise TokenError(f"cannot read {file}: {error.strerror}") from None
    except (ValueError, TypeError, UnsupportedAlgorithm):
        wanted = "an unencrypted private" if private else "a public"
        raise TokenError(f"{file} is not {wanted} key in PEM format") from None
    match key:
        case ed25519.Ed25519PublicKey() | ed25519.Ed25519PrivateKey():
            return Key(key, "EdDSA")
        case ec.EllipticCurvePublicKey() | ec.EllipticCurvePrivateKey() if key.curve.name in CURVES:
            return Key(key, CURVES[key.curve.name])
        case rsa.RSAPublicKey() | rsa.RSAPrivateKey() if key.key_size >= SHORTEST_RSA_BITS:
            return Key(key, "RS256")
    raise TokenError(f"{file} must be Ed25519, P-256, P-384, P-521, or RSA of 2048 bits or more")


def _claims(data: dict[str, Any]) -> Claims:
    try:
        return Claims.model_validate(data)
    except ValidationError as error:
        raise TokenError(first_problem(error)) from None


def sign(key: Key, account: str, character: str, player_class: str | None, lasts_s: float) -> str:
    claims = _claims({"sub": account, "character": character, "class": player_class})
    payload = claims.model_dump(by_alias=True, exclude_none=True)
    payload |= {"aud": AUDIENCE, "exp": int(time.time() + lasts_s)}
    return jwt.encode(payload, key.material, key.algorithm)


def verify(token: str, keys: Sequence[Key]) -> Claims:
    for key in keys:
        try:
            data = jwt.decode(
                token,
                key.material,
                [key.algorithm],
                {"require": ["exp", "aud", "sub"]},
                audience=AUDIENCE,
                leeway=LEEWAY_S,
            )
        except (jwt.InvalidSignatureError, jwt.InvalidAlgorithmError):
            continue
        except jwt.ExpiredSignatureError:
            raise ExpiredError("it has expired") from None
        except (jwt.DecodeError, RecursionError, OverflowError, TypeError):
            raise TokenError("it is not a well-formed JSON Web Token") from None
        except jwt.InvalidTokenError as error:
            raise TokenError(str(error)[:100]) from None
        return _claims(data)
    raise TokenError("it was not signed with any of this shard's keys")
