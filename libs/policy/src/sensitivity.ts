import { Sensitivity } from '#contracts';

const rank = (sensitivity: Sensitivity) => Sensitivity.options.indexOf(sensitivity);

export const isLower = (one: Sensitivity, other: Sensitivity): boolean => rank(one) < rank(other);

export const highest = (sensitivities: Sensitivity[]): Sensitivity =>
  sensitivities.reduce((top, next) => (isLower(top, next) ? next : top), 'open');

export const upTo = (ceiling: Sensitivity): Sensitivity[] => Sensitivity.options.slice(0, rank(ceiling) + 1);
