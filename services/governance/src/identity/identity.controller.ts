import { Controller } from '@nestjs/common';
import { Answers } from '#bus';
import * as contracts from '#contracts';
import { Callers, Database, KeyedHasher } from '#platform';
import { GovernanceSettings, Transactions, type AnswerTo, type RequestTo } from '../shared/index.js';
import { listGrants } from './grants/list-grants.js';
import { removeGrant } from './grants/remove-grant.js';
import { setGrant } from './grants/set-grant.js';
import { issueKey } from './keys/issue-key.js';
import { listKeys } from './keys/list-keys.js';
import { noteKeyUse } from './keys/note-key-use.js';
import { revokeKey } from './keys/revoke-key.js';
import { findOAuthClient } from './oauth/find-client.js';
import { findGrantToken } from './oauth/find-grant-token.js';
import { recordConsent } from './oauth/record-consent.js';
import { redeemGrantToken } from './oauth/redeem-grant-token.js';
import { registerOAuthClient } from './oauth/register-client.js';
import { revokeGrant } from './oauth/revoke-grant.js';
import { addPerson } from './people/add-person.js';
import { getMe } from './people/get-me.js';
import { listPeople } from './people/list-people.js';
import { removePerson } from './people/remove-person.js';
import { updateMe } from './people/update-me.js';
import { updatePerson } from './people/update-person.js';
import { createScope } from './scopes/create-scope.js';
import { listScopes } from './scopes/list-scopes.js';
import { renameScope } from './scopes/rename-scope.js';
import { SignIn } from './sign-in/sign-in.js';
import { signOut } from './sign-in/sign-out.js';

@Controller()
export class IdentityController {
  constructor(
    private readonly callers: Callers,
    private readonly database: Database,
    private readonly hasher: KeyedHasher,
    private readonly settings: GovernanceSettings,
    private readonly signIn: SignIn,
    private readonly transactions: Transactions,
  ) {}

  @Answers(contracts.signIn)
  onSignIn(request: RequestTo<'signIn'>): AnswerTo<'signIn'> {
    return this.signIn.withPassword(request);
  }

  @Answers(contracts.signInVerified)
  onSignInVerified(request: RequestTo<'signInVerified'>): AnswerTo<'signInVerified'> {
    return this.signIn.withProvider(request);
  }

  @Answers(contracts.signOut)
  onSignOut(request: RequestTo<'signOut'>) {
    return signOut(this.transactions, request);
  }

  @Answers(contracts.getMe)
  onGetMe(request: RequestTo<'getMe'>) {
    return getMe(request.caller);
  }

  @Answers(contracts.updateMe)
  onUpdateMe(request: RequestTo<'updateMe'>): AnswerTo<'updateMe'> {
    return updateMe(this.database, request);
  }

  @Answers(contracts.listPeople)
  onListPeople(request: RequestTo<'listPeople'>): AnswerTo<'listPeople'> {
    return listPeople(this.database, request);
  }

  @Answers(contracts.addPerson)
  onAddPerson(request: RequestTo<'addPerson'>): AnswerTo<'addPerson'> {
    return addPerson(this.transactions, request);
  }

  @Answers(contracts.updatePerson)
  onUpdatePerson(request: RequestTo<'updatePerson'>): AnswerTo<'updatePerson'> {
    return updatePerson(this.transactions, this.settings, request);
  }

  @Answers(contracts.removePerson)
  onRemovePerson(request: RequestTo<'removePerson'>) {
    return removePerson(this.transactions, request);
  }

  @Answers(contracts.listScopes)
  onListScopes(request: RequestTo<'listScopes'>) {
    return listScopes(this.callers, request);
  }

  @Answers(contracts.createScope)
  onCreateScope(request: RequestTo<'createScope'>): AnswerTo<'createScope'> {
    return createScope(this.transactions, request);
  }

  @Answers(contracts.renameScope)
  onRenameScope(request: RequestTo<'renameScope'>): AnswerTo<'renameScope'> {
    return renameScope(this.transactions, request);
  }

  @Answers(contracts.listGrants)
  onListGrants(request: RequestTo<'listGrants'>): AnswerTo<'listGrants'> {
    return listGrants(this.database, request);
  }

  @Answers(contracts.setGrant)
  onSetGrant(request: RequestTo<'setGrant'>): AnswerTo<'setGrant'> {
    return setGrant(this.transactions, request);
  }

  @Answers(contracts.removeGrant)
  onRemoveGrant(request: RequestTo<'removeGrant'>) {
    return removeGrant(this.transactions, request);
  }

  @Answers(contracts.listKeys)
  onListKeys(request: RequestTo<'listKeys'>): AnswerTo<'listKeys'> {
    return listKeys(this.database, request);
  }

  @Answers(contracts.issueKey)
  onIssueKey(request: RequestTo<'issueKey'>): AnswerTo<'issueKey'> {
    return issueKey(this.transactions, this.callers, request);
  }

  @Answers(contracts.noteKeyUse)
  onNoteKeyUse(request: RequestTo<'noteKeyUse'>) {
    return noteKeyUse(this.database, request);
  }

  @Answers(contracts.revokeKey)
  onRevokeKey(request: RequestTo<'revokeKey'>) {
    return revokeKey(this.transactions, request);
  }

  @Answers(contracts.registerOAuthClient)
  onRegisterOAuthClient(request: RequestTo<'registerOAuthClient'>): AnswerTo<'registerOAuthClient'> {
    return registerOAuthClient(this.database, request);
  }

  @Answers(contracts.findOAuthClient)
  onFindOAuthClient(request: RequestTo<'findOAuthClient'>): AnswerTo<'findOAuthClient'> {
    return findOAuthClient(this.database, request);
  }

  @Answers(contracts.recordConsent)
  onRecordConsent(request: RequestTo<'recordConsent'>) {
    return recordConsent(this.database, request);
  }

  @Answers(contracts.findGrantToken)
  onFindGrantToken(request: RequestTo<'findGrantToken'>): AnswerTo<'findGrantToken'> {
    return findGrantToken(this.database, request);
  }

  @Answers(contracts.redeemGrantToken)
  onRedeemGrantToken(request: RequestTo<'redeemGrantToken'>): AnswerTo<'redeemGrantToken'> {
    return redeemGrantToken(this.transactions, this.hasher, request);
  }

  @Answers(contracts.revokeGrant)
  onRevokeGrant(request: RequestTo<'revokeGrant'>) {
    return revokeGrant(this.transactions, request);
  }
}
