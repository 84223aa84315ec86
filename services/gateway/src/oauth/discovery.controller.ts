import { Controller, Get } from '@nestjs/common';
import { AuthorizationServer } from './authorization-server.js';
import { GRANT_TYPES } from './model.js';

@Controller('.well-known')
export class DiscoveryController {
  constructor(private readonly server: AuthorizationServer) {}

  /** RFC 9728. */
  @Get('oauth-protected-resource/mcp')
  describeResource() {
    const { resource, issuer } = this.server;
    return {
      resource,
      resource_name: 'Vouch',
      authorization_servers: [issuer],
      bearer_methods_supported: ['header'],
    };
  }

  /** RFC 8414. */
  @Get('oauth-authorization-server')
  describeServer() {
    const { issuer } = this.server;
    return {
      issuer,
      authorization_endpoint: `${issuer}/consent`,
      token_endpoint: `${issuer}/oauth/token`,
      registration_endpoint: `${issuer}/oauth/register`,
      revocation_endpoint: `${issuer}/oauth/revoke`,
      response_types_supported: ['code'],
      response_modes_supported: ['query'],
      grant_types_supported: GRANT_TYPES,
      code_challenge_methods_supported: ['S256'],
      token_endpoint_auth_methods_supported: ['none'],
      revocation_endpoint_auth_methods_supported: ['none'],
      authorization_response_iss_parameter_supported: true,
    };
  }
}
