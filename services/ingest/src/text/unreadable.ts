import { VouchError } from '#contracts';

/** `cause` reads on from "The file", and says what to do. */
export const unreadable = (cause: string): VouchError => new VouchError('garbled', `The file ${cause}`);

export const oversized = (cause: string): VouchError => new VouchError('too_large', `The file ${cause}`);

export const empty = (cause: string): VouchError => new VouchError('invalid_request', `The file ${cause}`);
