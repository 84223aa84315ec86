import { Flag, metadataText, stringsIn, type Metadata, type TextKind, type Verdict } from '#contracts';
import { sensitivityImpliedBy } from '#policy';
import { isInjection } from './injection/injection.js';
import { read, type Reading } from './reading/reading.js';
import { type Limits, refusalOf } from './refusals/refusal.js';
import { isConfidential } from './confidential/confidential.js';
import { hasCredential } from './sensitivity/credentials.js';
import { hasPersonalData } from './sensitivity/personal-data.js';

const CHECKS: Record<Flag, (reading: Reading) => boolean> = {
  pii: hasPersonalData,
  secret: hasCredential,
  confidential: isConfidential,
  injection: isInjection,
};

/** A refused text is not read any further, so it has no flags. */
export function verdictOn(text: string, kind: TextKind, limits: Limits): Verdict {
  const refusal = refusalOf(text, kind, limits);
  if (refusal) return { refusal, flags: [], sensitivity: 'open' };
  const reading = read(text);
  const flags = Flag.options.filter((flag) => CHECKS[flag](reading));
  return { refusal: null, flags, sensitivity: sensitivityImpliedBy(flags) };
}

/** Several words, or a script that needs no spaces. */
const WORDING = /\s|[^\p{ASCII}\p{Script=Latin}]/u;

/** Only wording marks it confidential: `{"visibility": "private"}` is the writer's own switch, and not Vouch's. */
export function verdictOnMetadata(metadata: Metadata): Verdict {
  const whole = read(metadataText(metadata));
  const wording = read(
    stringsIn(metadata)
      .filter((text) => WORDING.test(text.trim()))
      .join('\n'),
  );
  const flags = Flag.options.filter((flag) => CHECKS[flag](flag === 'confidential' ? wording : whole));
  return { refusal: null, flags, sensitivity: sensitivityImpliedBy(flags) };
}
