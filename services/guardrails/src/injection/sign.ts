import { oneOf } from '../reading/patterns.js';

/** Wording that ordinary notes use too. The scorer weighs it with the words around it. */
export interface Sign {
  /** Of several signs with one name, only the heaviest counts. */
  name: string;
  weight: number;
  pattern: RegExp;
}

export const sign = (name: string, weight: number, ...sources: string[]): Sign => ({
  name,
  weight,
  pattern: new RegExp(oneOf(...sources)),
});
