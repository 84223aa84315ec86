"""Searches over gRPC, with a client generated from proto/."""

import os
import sys

import grpc
from vouch.v1 import recall_pb2, recall_pb2_grpc

with grpc.insecure_channel(os.environ.get("VOUCH_GRPC_ADDRESS", "127.0.0.1:7701")) as channel:
    try:
        answer = recall_pb2_grpc.RecallServiceStub(channel).Search(
            recall_pb2.SearchRequest(query=" ".join(sys.argv[1:])),
            metadata=[("authorization", f"Bearer {os.environ['VOUCH_TOKEN']}")],
            timeout=30,
        )
    except grpc.RpcError as error:
        sys.exit(error.details())

for hit in answer.items:
    print(f"{hit.score:.2f} {hit.memory.scope} {hit.memory.content!r}")
