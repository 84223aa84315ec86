import { Module } from '@nestjs/common';
import { MemoryGuard } from '#recall';
import { KeysController } from './access/keys.controller.js';
import { MeController } from './access/me.controller.js';
import { PeopleController } from './access/people.controller.js';
import { ScopesController } from './access/scopes.controller.js';
import { SignInController } from './access/sign-in.controller.js';
import { SignIns } from './access/sign-ins.js';
import { WorkspacesController } from './access/workspaces.controller.js';
import { BriefsController } from './briefs/briefs.controller.js';
import { Drafting } from './capture/drafting.js';
import { Lookalikes } from './capture/lookalikes.js';
import { RememberController } from './capture/remember.controller.js';
import { Screening } from './capture/screening.js';
import { Writing } from './capture/writing.js';
import { ConflictsController } from './conflicts/conflicts.controller.js';
import { DetectController } from './conflicts/detect.controller.js';
import { Ledger } from './ledger.js';
import { EraseController } from './lifecycle/erase.controller.js';
import { ExportController } from './lifecycle/export.controller.js';
import { ImportController } from './lifecycle/import.controller.js';
import { RetractController } from './lifecycle/retract.controller.js';
import { Undoing } from './lifecycle/undoing.js';
import { CommitmentsController } from './memories/commitments.controller.js';
import { CoolingController } from './memories/cooling.controller.js';
import { EditController } from './memories/edit.controller.js';
import { HotTier } from './memories/hot-tier.js';
import { ReadController } from './memories/read.controller.js';
import { Retiring } from './memories/retiring.js';
import { StateController } from './memories/state.controller.js';
import { OAuthClientsController } from './oauth/clients.controller.js';
import { ConsentController } from './oauth/consent.controller.js';
import { OAuthTokensController } from './oauth/tokens.controller.js';
import { DeadLettersController } from './operations/dead-letters.controller.js';
import { StatusController } from './operations/status.controller.js';
import { CandidateViews } from './proposals/candidate-views.js';
import { FilingController } from './proposals/filing.controller.js';
import { InboxGauge } from './proposals/inbox-gauge.js';
import { InboxController } from './proposals/inbox.controller.js';
import { ProposeController } from './proposals/propose.controller.js';
import { Proposing } from './proposals/proposing.js';
import { Quotas } from './proposals/quotas.js';
import { ReviewController } from './proposals/review.controller.js';
import { Reviewing } from './proposals/reviewing.js';
import { GovernanceSettings } from './settings.js';

@Module({
  controllers: [
    KeysController,
    MeController,
    PeopleController,
    ScopesController,
    SignInController,
    WorkspacesController,
    BriefsController,
    RememberController,
    ConflictsController,
    DetectController,
    EraseController,
    ExportController,
    ImportController,
    RetractController,
    CommitmentsController,
    CoolingController,
    EditController,
    ReadController,
    StateController,
    OAuthClientsController,
    ConsentController,
    OAuthTokensController,
    DeadLettersController,
    StatusController,
    FilingController,
    InboxController,
    ProposeController,
    ReviewController,
  ],
  providers: [
    MemoryGuard,
    SignIns,
    Drafting,
    Lookalikes,
    Screening,
    Writing,
    Ledger,
    HotTier,
    Retiring,
    Undoing,
    CandidateViews,
    InboxGauge,
    Proposing,
    Quotas,
    Reviewing,
    GovernanceSettings,
  ],
})
export class GovernanceModule {}
