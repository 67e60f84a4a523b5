"""A game's backend, which grants what players earn on one shard, each thing exactly once.

WARHOST_BACKEND_TOKEN=... python inventory.py http://127.0.0.1:8000 inventory.sqlite
"""

import json
import logging
import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

WAIT_S, RETRY_S = 5, 1
TABLES = """
CREATE TABLE IF NOT EXISTS items (account TEXT, item TEXT, amount INT, PRIMARY KEY (account, item));
CREATE TABLE IF NOT EXISTS granted (event TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS progress (cursor TEXT);
INSERT INTO progress SELECT '' WHERE NOT EXISTS (SELECT * FROM progress);
"""
GRANT = """INSERT INTO items VALUES (?, ?, ?)
ON CONFLICT (account, item) DO UPDATE SET amount = amount + excluded.amount"""

Data = dict[str, Any]

logger = logging.getLogger("inventory")


def earnings(event: Data) -> Iterator[tuple[str, str, int]]:
    """Account, item and amount. A guest has no account, and so keeps nothing."""
    if event["kind"] == "kill":
        for account in {it["account"] for it in event["credited"]} - {None}:
            yield account, f"{event['archetype']} trophy", 1
    elif event["kind"] == "reward" and event["account"] is not None:
        for item, amount in event["reward"].items():
            yield event["account"], item, amount


def grant(database: sqlite3.Connection, page: Data) -> None:
    with database:  # one transaction, so a crash keeps the grants and the cursor, or neither
        for event in page["events"]:
            # After a gap the log is read from its oldest event, which may have been granted.
            noted = database.execute("INSERT OR IGNORE INTO granted VALUES (?)", [event["id"]])
            if noted.rowcount:
                database.executemany(GRANT, earnings(event))
        database.execute("UPDATE progress SET cursor = ?", [page["after"]])


def next_page(shard: str, token: str, cursor: str) -> Data:
    """It waits for as long as the shard is down."""
    request = Request(f"{shard}/api/events?{urlencode({'after': cursor, 'wait': WAIT_S})}")
    request.add_unredirected_header("Authorization", f"Bearer {token}")
    while True:
        try:
            with urlopen(request, timeout=2 * WAIT_S) as answer:
                return dict(json.load(answer))
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code < 500:
                sys.exit(f"The shard refused: {error.code} {error.read().decode()}")
            logger.warning("waiting for the shard: %s", error)
            time.sleep(RETRY_S)


def follow(shard: str, token: str, database: sqlite3.Connection) -> None:
    database.executescript(TABLES)
    while True:
        (cursor,) = database.execute("SELECT cursor FROM progress").fetchone()
        page = next_page(shard, token, cursor)
        if page["gap"]:
            logger.error("GAP: the shard no longer has event %s. Earnings may be lost.", cursor)
        grant(database, page)


if __name__ == "__main__":
    if len(sys.argv) != 3 or not (backend_token := os.environ.get("WARHOST_BACKEND_TOKEN")):
        sys.exit(__doc__)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    follow(sys.argv[1].rstrip("/"), backend_token, sqlite3.connect(sys.argv[2]))
