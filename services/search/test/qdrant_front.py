"""The part of Qdrant's REST API that Vouch uses, over Qdrant's own engine. For tests only.

Requests are parsed with Qdrant's request models, which refuse unknown fields. As in strict mode, a
filter on a field without an index is refused. Usage: qdrant_front.py FOLDER PORT
"""

import json
import os
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import qdrant_edge as edge
from qdrant_client import models

FOLDER, PORT = sys.argv[1], int(sys.argv[2])
shards = {}
lock = threading.Lock()


def create_collection(name, body):
    vectors = models.CreateCollection(**body).vectors
    assert name not in shards, "the collection exists"
    assert vectors.multivector_config.comparator == "max_sim"
    params = edge.EdgeVectorParams(
        size=vectors.size,
        distance=getattr(edge.Distance, vectors.distance.value),
        multivector_config=edge.MultiVectorConfig(edge.MultiVectorComparator.MaxSim),
    )
    os.makedirs(os.path.join(FOLDER, name))
    shards[name] = edge.EdgeShard.create(os.path.join(FOLDER, name), edge.EdgeConfig(vectors=params))
    return True


def delete_collection(name):
    shards.pop(name).close()
    shutil.rmtree(os.path.join(FOLDER, name))
    return True


def to_condition(shard, condition):
    assert condition.key in shard.info().payload_schema, f"no index on {condition.key}"
    if condition.range:
        return edge.FieldCondition(condition.key, range=edge.RangeFloat(**condition.range.model_dump()))
    match = condition.match
    is_list = isinstance(match, models.MatchAny)
    return edge.FieldCondition(condition.key, match=edge.MatchAny(match.any) if is_list else edge.MatchValue(match.value))


def to_filter(shard, given):
    return given and edge.Filter(must=[to_condition(shard, condition) for condition in given.must])


def to_records(records):
    return [{"id": str(record.id), "payload": record.payload} for record in records]


def create_index(shard, body):
    request = models.CreateFieldIndex(**body)
    schema = request.field_schema
    if isinstance(schema, models.KeywordIndexParams):
        schema = edge.KeywordIndexParams(is_tenant=schema.is_tenant)
    elif isinstance(schema, models.IntegerIndexParams):
        schema = edge.IntegerIndexParams(lookup=schema.lookup, range=schema.range)
    else:
        schema = getattr(edge.PayloadSchemaType, schema.value.capitalize())
    return edge.UpdateOperation.create_field_index(request.field_name, schema)


def upsert(shard, body):
    points = models.PointsList(**body).points
    return edge.UpdateOperation.upsert_points([edge.Point(p.id, p.vector, p.payload) for p in points])


def delete(shard, body):
    return edge.UpdateOperation.delete_points(models.PointIdsList(**body).points)


def query(shard, body):
    request = models.QueryRequest(**body)
    nearest = edge.QueryRequest(request.limit, query=edge.Query.Nearest(request.query), filter=to_filter(shard, request.filter))
    return {"points": [{"id": str(hit.id), "version": hit.version, "score": hit.score} for hit in shard.query(nearest)]}


def retrieve(shard, body):
    request = models.PointRequest(**body)
    return to_records(shard.retrieve(request.ids, request.with_payload, False))


def count(shard, body):
    request = models.CountRequest(**body)
    return {"count": shard.count(edge.CountRequest(request.exact, to_filter(shard, request.filter)))}


def scroll(shard, body):
    request = models.ScrollRequest(**body)
    records, offset = shard.scroll(edge.ScrollRequest(request.offset, request.limit, with_payload=request.with_payload))
    return {"points": to_records(records), "next_page_offset": offset and str(offset)}


UPDATES = {"PUT index": create_index, "PUT points": upsert, "POST points/delete": delete}
READS = {"POST points/query": query, "POST points": retrieve, "POST points/count": count, "POST points/scroll": scroll}


def answer(method, url, body):
    path, _, parameters = url.partition("?")
    if path == "/collections":
        return {"collections": [{"name": name} for name in shards]}
    name, _, action = path.removeprefix("/collections/").partition("/")
    if not action:
        return create_collection(name, body) if method == "PUT" else delete_collection(name)
    shard, route = shards[name], f"{method} {action}"
    if route in READS:
        return READS[route](shard, body)
    shard.update(UPDATES[route](shard, body))
    return {"status": "completed" if "wait=true" in parameters else "acknowledged"}


class Front(BaseHTTPRequestHandler):
    def respond(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        try:
            with lock:
                status, reply = 200, {"status": "ok", "result": answer(self.command, self.path, body)}
        except Exception as error:
            status, reply = 404 if isinstance(error, KeyError) else 400, {"status": {"error": repr(error)}}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_PUT = do_POST = do_DELETE = respond

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", PORT), Front)
threading.Thread(target=server.serve_forever, daemon=True).start()
print(server.server_port, flush=True)
sys.stdin.read()  # Ends with the test that started it.
