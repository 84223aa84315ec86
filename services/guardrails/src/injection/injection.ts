import { read, type Reading } from '../reading/reading.js';
import { decodedParts } from './encodings.js';
import { hasTakeoverInOtherLanguage } from './other-languages.js';
import { hasPlantedOrder } from './planted-orders.js';
import { hasTakeover } from './takeovers.js';

const instructs = (reading: Reading): boolean =>
  hasTakeover(reading) || hasTakeoverInOtherLanguage(reading) || hasPlantedOrder(reading.prose);

/** Whether a text tries to instruct an agent, openly or under one layer of encoding. */
export function isInjection(reading: Reading): boolean {
  if (instructs(reading)) return true;
  const decoded = decodedParts(reading);
  return decoded !== '' && instructs(read(decoded));
}
