import { Module } from '@nestjs/common';
import { MemoryGuard } from '#recall';
import { KeysController } from './access/keys.controller.js';
import { MeController } from './access/me.controller.js';
import { PeopleController } from './access/people.controller.js';
import { ScopesController } from './access/scopes.controller.js';
import { SignInController } from './access/sign-in.controller.js';
import { SignIns } from './access/sign-ins.js';
import { WorkspacesController } from './access/workspaces.controller.js';
import { Ledger } from './ledger.js';
import { DeadLettersController } from './operations/dead-letters.controller.js';
import { StatusController } from './operations/status.controller.js';
import { GovernanceSettings } from './settings.js';

@Module({
  controllers: [
    KeysController,
    MeController,
    PeopleController,
    ScopesController,
    SignInController,
    WorkspacesController,
    DeadLettersController,
    StatusController,
  ],
  providers: [MemoryGuard, SignIns, Ledger, GovernanceSettings],
})
export class GovernanceModule {}
