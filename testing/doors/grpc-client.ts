import { Client, credentials, Metadata, type CallOptions, type ChannelCredentials } from '@grpc/grpc-js';
import { SERVICES } from '../../services/gateway/src/grpc/services.js';

const METHODS = new Map(
  SERVICES.flatMap(({ fullName, methods }) =>
    Object.values(methods).map(({ name, requestType, responseType }) => [
      name,
      [
        `/${fullName}/${name}`,
        (request: object) =>
          Buffer.from(request instanceof Uint8Array ? request : requestType.encode(request).finish()),
        (bytes: Buffer) => responseType.decode(bytes),
      ] as const,
    ]),
  ),
);

export interface GrpcOptions extends CallOptions {
  token?: string;
  idempotencyKey?: string;
}

function methodNamed(name: string) {
  const method = METHODS.get(name);
  if (!method) throw new Error(`proto/ has no method ${name}.`);
  return method;
}

function metadataOf({ token, idempotencyKey }: GrpcOptions): Metadata {
  const metadata = new Metadata();
  if (token) metadata.set('authorization', `Bearer ${token}`);
  if (idempotencyKey) metadata.set('idempotency-key', idempotencyKey);
  return metadata;
}

/** Calls any method of `proto/` by its name. Bytes are sent as they are. */
export class GrpcClient extends Client {
  constructor(address: string, security: ChannelCredentials = credentials.createInsecure()) {
    super(address, security, { 'grpc.enable_http_proxy': 0 });
  }

  call(name: string, request: object, options: GrpcOptions = {}): Promise<object | undefined> {
    return new Promise((resolve, reject) => {
      this.makeUnaryRequest(...methodNamed(name), request, metadataOf(options), options, (error, response) =>
        error ? reject(error) : resolve(response),
      );
    });
  }

  stream(name: string, request: object, options: GrpcOptions = {}) {
    return this.makeServerStreamRequest(...methodNamed(name), request, metadataOf(options), options);
  }
}
