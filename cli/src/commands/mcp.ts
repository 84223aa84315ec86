import {
  isJSONRPCRequest,
  ProtocolErrorCode,
  StreamableHTTPClientTransport,
  type JSONRPCMessage,
} from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { VouchError } from '#client';
import { KEY_PREFIX } from '#contracts';
import { currentCredentials, type Credentials } from '../client/credentials.js';
import { reportFailure } from '../client/failure.js';
import { requireConnection } from '../connect/connections.js';
import { repositoryAt } from '../connect/repository.js';
import { messageOf, notice } from '../terminal.js';

/** Passes messages both ways unread, so it offers whatever tools and revisions the server has. */
async function bridge({ url, token }: Credentials): Promise<void> {
  if (!token.startsWith(KEY_PREFIX)) {
    throw new VouchError(
      'unauthenticated',
      'MCP takes a key, never a sign-in. Run "vouch keys issue <name>" and set VOUCH_TOKEN to its secret.',
    );
  }
  const local = new StdioServerTransport();
  const remote = new StreamableHTTPClientTransport(new URL(`${url}/mcp`), {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
  });
  const answer = (message: JSONRPCMessage) => void local.send(message).catch(() => undefined);

  local.onmessage = (message) => {
    remote.send(message).catch((error: unknown) => {
      const reason = `The request to Vouch at ${url} failed: ${messageOf(Object(error).cause ?? error)}`;
      notice(reason);
      if (isJSONRPCRequest(message))
        answer({
          jsonrpc: '2.0',
          id: message.id,
          error: { code: ProtocolErrorCode.InternalError, message: reason },
        });
    });
  };
  remote.onmessage = (message) => {
    const agreed = 'result' in message ? message.result.protocolVersion : undefined;
    if (typeof agreed === 'string') remote.setProtocolVersion(agreed);
    answer(message);
  };
  local.onerror = () => notice('Ignored a line that is not a JSON-RPC message.');
  local.onclose = () => void remote.close();
  await remote.start();
  await local.start();
}

export async function mcp(options: { connection?: string; repository?: string }): Promise<void> {
  const { connection: assistant, repository = '.' } = options;
  try {
    await bridge(
      assistant ? requireConnection(assistant, repositoryAt(repository).main) : currentCredentials(),
    );
  } catch (error) {
    reportFailure(error, {});
  }
}
