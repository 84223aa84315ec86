import { TransferController } from '../transfer/transfer.controller.js';
import { AccessController } from './access.controller.js';
import { MemoriesController } from './memories.controller.js';
import { OperatorController } from './operator.controller.js';
import { PeopleController } from './people.controller.js';
import { ProposalsController } from './proposals.controller.js';
import { RecallController } from './recall.controller.js';
import { SourcesController } from './sources.controller.js';
import { UpkeepController } from './upkeep.controller.js';

/** In the order of the reference page. */
export const REST_CONTROLLERS = [
  RecallController,
  SourcesController,
  MemoriesController,
  ProposalsController,
  PeopleController,
  AccessController,
  UpkeepController,
  TransferController,
  OperatorController,
];
