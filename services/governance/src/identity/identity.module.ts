import { Module, type OnApplicationBootstrap } from '@nestjs/common';
import { Chores, Database } from '#platform';
import { HOUR_MS } from '../shared/index.js';
import { IdentityController } from './identity.controller.js';
import { forgetExpiredTokens } from './oauth/grant-tokens.js';
import { SignIn } from './sign-in/sign-in.js';

@Module({ controllers: [IdentityController], providers: [SignIn] })
export class IdentityModule implements OnApplicationBootstrap {
  constructor(
    private readonly chores: Chores,
    private readonly database: Database,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(HOUR_MS, 'expire OAuth tokens', () => forgetExpiredTokens(this.database));
  }
}
