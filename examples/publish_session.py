"""Hands in a finished conversation by publishing SessionEnded on NATS."""

import asyncio
import json
import os
import uuid

import nats


async def main():
    event = {
        "specversion": "1.0",
        "id": str(uuid.uuid4()),
        "source": "urn:example:support-agent",
        "type": "vouch.session.ended.v1",
        "data": {
            "session_id": "chat-4711",
            "messages": [
                {"role": "user", "content": "I prefer email over phone calls."},
                {"role": "assistant", "content": "Understood. We will write to you."},
            ],
        },
    }
    connection = await nats.connect(os.environ.get("NATS_URL", "nats://127.0.0.1:7702"))
    try:
        # Publishing through JetStream waits until the server has the message.
        await connection.jetstream().publish(
            "vouch.in.session.ended",
            json.dumps(event).encode(),
            headers={"Authorization": f"Bearer {os.environ['VOUCH_TOKEN']}"},
        )
    finally:
        await connection.close()
    print("Handed in", event["data"]["session_id"])


asyncio.run(main())
