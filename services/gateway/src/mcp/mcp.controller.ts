import { All, Controller, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { getMe, KEY_PREFIX, VouchError } from '#contracts';
import { Log, Settings } from '#platform';
import { methodNotAllowed } from '../http/problems.js';
import { credentialOf, idempotencyKey } from '../relay/credential.js';
import { toVouchError } from '../relay/failures.js';
import { isFields } from '../relay/json.js';
import { RateLimits } from '../relay/rate-limits.js';
import { Relay } from '../relay/relay.js';
import { gatewaySettings } from '../settings.js';
import { LOOPBACK, requireAllowedHosts } from './allowed-hosts.js';

const isUnauthenticated = (error: unknown) => error instanceof VouchError && error.code === 'unauthenticated';

function toWebRequest({ headers }: FastifyRequest, url: string): Request {
  const forProtocol = Object.entries(headers).filter(([name]) => name.startsWith('mcp-'));
  return new Request(url, {
    method: 'POST',
    headers: [
      ...forProtocol.map(([name, value]) => [name, String(value)]),
      ['content-type', 'application/json'],
      // Every client takes JSON, so one that does not also ask for event streams is served too.
      ['accept', 'application/json, text/event-stream'],
    ],
  });
}

@Controller('mcp')
export class McpController {
  private readonly allowedHosts: Set<string>;
  private server?: Promise<typeof import('./server.js')>;

  constructor(
    private readonly relay: Relay,
    private readonly limits: RateLimits,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    const named = settings.read(gatewaySettings).VOUCH_MCP_ALLOWED_HOSTS;
    this.allowedHosts = new Set([...LOOPBACK, new URL(settings.publicUrl).hostname, ...named]);
  }

  @All()
  async handle(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    requireAllowedHosts(request.headers, this.allowedHosts);
    try {
      const key = await this.admit(request);
      if (request.method !== 'POST') return await methodNotAllowed(reply, ['POST']);
      const response = await this.answer(request, key);
      const isStream = response.headers.get('content-type')?.startsWith('text/event-stream');
      reply.status(response.status).headers(Object.fromEntries(response.headers));
      reply.send(isStream ? response.body : (await response.text()) || undefined);
    } catch (error) {
      const metadata = `${this.settings.publicUrl}/.well-known/oauth-protected-resource/mcp`;
      if (isUnauthenticated(error))
        reply.header('www-authenticate', `Bearer resource_metadata="${metadata}"`);
      throw error;
    }
  }

  private async admit(request: FastifyRequest): Promise<string> {
    const credential = credentialOf(request);
    await this.limits.admit(credential);
    if (!credential.startsWith(KEY_PREFIX)) {
      throw new VouchError(
        'unauthenticated',
        "MCP takes a key or an OAuth grant, never a person's sign-in token. Issue a key for the assistant.",
      );
    }
    // A tool's own call checks the key. With governance down, a client may still connect, and so recall.
    if (!isFields(request.body) || request.body.method !== 'tools/call') {
      await this.relay.ask(getMe, {}, { credential }).catch((error: unknown) => {
        if (isUnauthenticated(error)) throw error;
      });
    }
    return credential;
  }

  private async answer(request: FastifyRequest, credential: string): Promise<Response> {
    if (!isFields(request.body))
      throw new VouchError('invalid_request', 'Send one JSON-RPC message as the body.');
    const key = idempotencyKey(request.headers['idempotency-key']);
    const keyOf = (part?: number) => (key && part !== undefined ? `${part}:${key}` : key);
    const { publicUrl } = this.settings;
    const { serveMcp } = await (this.server ??= import('./server.js'));
    let refusal: VouchError | undefined;
    const response = await serveMcp(toWebRequest(request, `${publicUrl}/mcp`), request.body, {
      publicUrl,
      ask: (call, input, part) => this.relay.ask(call, input, { credential, idempotencyKey: keyOf(part) }),
      explain: (error) => (refusal = toVouchError(error, this.log)),
    });
    // As a 401 and not a tool's error, so that the client signs in again.
    if (isUnauthenticated(refusal)) throw refusal;
    return response;
  }
}
