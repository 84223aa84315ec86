import { Sensitivity, type Flag } from '#contracts';

const rank = (sensitivity: Sensitivity) => Sensitivity.options.indexOf(sensitivity);

export const isLower = (one: Sensitivity, other: Sensitivity): boolean => rank(one) < rank(other);

export const highest = (sensitivities: Sensitivity[]): Sensitivity =>
  sensitivities.reduce((top, next) => (isLower(top, next) ? next : top), 'open');

export const upTo = (ceiling: Sensitivity): Sensitivity[] => Sensitivity.options.slice(0, rank(ceiling) + 1);

const IMPLIED: Record<Flag, Sensitivity> = {
  pii: 'sensitive',
  secret: 'sensitive',
  confidential: 'internal',
  injection: 'open',
};

export const sensitivityImpliedBy = (flags: Flag[]): Sensitivity =>
  highest(flags.map((flag) => IMPLIED[flag]));

/**
 * Lowering a sensitivity clears the flags that had raised it. They stay on record, so that a later edit or an
 * import knows that a person has weighed them.
 */
export const standingFlags = ({ flags, sensitivity }: { flags: Flag[]; sensitivity: Sensitivity }): Flag[] =>
  flags.filter((flag) => !isLower(sensitivity, IMPLIED[flag]));
