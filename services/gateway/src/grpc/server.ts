import { readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { createSecureContext } from 'node:tls';
import { logVerbosity, ServerCredentials, setLogVerbosity, type Server } from '@grpc/grpc-js';
import { GrpcMethodStreamingType, ServerGrpc, type MessageHandler } from '@nestjs/microservices';
import { HealthImplementation } from 'grpc-health-check';
import { StartupError, type Settings } from '#platform';
import { LARGEST_BODY_BYTES } from '../relay/json.js';
import { gatewaySettings } from '../settings.js';
import type { GrpcHandlers, StreamCall, UnaryCall } from './handlers.js';
import { addReflection } from './reflection.js';
import { RPCS } from './rpcs.js';
import { SERVICES, type Method } from './services.js';

const GRACE_MS = 1000;

// Requests stay bytes until a handler has them: grpc-js would answer a malformed one with INTERNAL.
const definitionOf = (service: string, { name, responseType, responseStream }: Method) => ({
  path: `/${service}/${name}`,
  requestStream: false,
  responseStream,
  requestDeserialize: (bytes: Buffer) => bytes,
  responseSerialize(response: object) {
    const { buffer, byteOffset, length } = responseType.encode(response).finish();
    return Buffer.from(buffer, byteOffset, length);
  },
});

function credentialsFrom(settings: Settings): ServerCredentials {
  const { VOUCH_GRPC_CERT_FILE: certFile, VOUCH_GRPC_KEY_FILE: keyFile } = settings.read(gatewaySettings);
  if (!certFile && !keyFile) return ServerCredentials.createInsecure();
  const names = 'VOUCH_GRPC_CERT_FILE, VOUCH_GRPC_KEY_FILE';
  if (!certFile || !keyFile) throw new StartupError(`${names}: set both or neither.`);
  try {
    const [cert, key] = [readFileSync(certFile), readFileSync(keyFile)];
    createSecureContext({ cert, key });
    return ServerCredentials.createSsl(null, [{ cert_chain: cert, private_key: key }]);
  } catch (error) {
    throw new StartupError(`${names}: must be a PEM certificate and its key (${(error as Error).message}).`);
  }
}

function handlerOf({ name, requestType }: Method, handlers: GrpcHandlers): MessageHandler {
  const rpc = RPCS.get(name);
  const handle = async (_request: Buffer, _metadata: unknown, call: UnaryCall & StreamCall) =>
    rpc ? handlers.unary(rpc, requestType, call) : handlers.watchEvents(requestType, call);
  return handle as MessageHandler;
}

/** Starts listening, and returns how to stop. */
export async function serveGrpc(settings: Settings, handlers: GrpcHandlers): Promise<() => Promise<void>> {
  if (!settings.env.GRPC_VERBOSITY) setLogVerbosity(logVerbosity.NONE);
  const host = settings.platform.VOUCH_HOST;
  const port = settings.read(gatewaySettings).VOUCH_GRPC_PORT;
  const checked = ['', ...SERVICES.map(({ fullName }) => fullName)];
  const health = new HealthImplementation(Object.fromEntries(checked.map((name) => [name, 'SERVING'])));
  const server = new ServerGrpc({
    url: `${isIPv6(host) ? `[${host}]` : host}:${port}`,
    package: 'vouch.v1',
    packageDefinition: Object.fromEntries(
      SERVICES.map(({ fullName, methods }) => [
        fullName,
        Object.fromEntries(
          Object.values(methods).map((method) => [method.name, definitionOf(fullName, method)]),
        ),
      ]),
    ),
    credentials: credentialsFrom(settings),
    maxReceiveMessageLength: LARGEST_BODY_BYTES,
    channelOptions: { 'grpc.enable_channelz': 0 },
    keepalive: { keepaliveTimeMs: 60_000 },
    gracefulShutdown: true,
    gracePeriod: GRACE_MS,
    onLoadPackageDefinition(_definition, grpc: Server) {
      health.addToServer(grpc);
      addReflection(grpc);
    },
  });
  for (const { fullName, methods } of SERVICES) {
    for (const method of Object.values(methods)) {
      const pattern = server.createPattern(fullName, method.name, GrpcMethodStreamingType.NO_STREAMING);
      server.addHandler(pattern, handlerOf(method, handlers));
    }
  }

  const failure = await new Promise((resolve) => void server.listen(resolve));
  if (failure) {
    const code = /\bE[A-Z]{4,}\b/.exec(String(failure))?.[0] ?? String(failure);
    const cause = code === 'EADDRINUSE' ? 'is already in use' : `cannot be listened on (${code})`;
    throw new StartupError(`VOUCH_GRPC_PORT: port ${port} on ${host} ${cause}.`);
  }
  return () => {
    for (const name of checked) health.setStatus(name, 'NOT_SERVING');
    return server.close();
  };
}
