import type * as api from '#contracts';
import type { Paged } from './paging.js';
import type { RequestOptions } from './transport.js';

type Calls = {
  [Name in keyof typeof api as (typeof api)[Name] extends api.Call ? Name : never]: (typeof api)[Name];
};

/** The server takes any item, so that a bad one fails alone. A typed caller should send good ones. */
interface Batches {
  rememberBatch: { items: Input<'remember'>[] };
  reviewCandidates: { items: (Input<'approveCandidate'> & Pick<api.Review, 'decision'>)[] };
}

/** What a method takes, such as `Input<'search'>`. */
export type Input<Name extends keyof Calls> = Name extends keyof Batches
  ? Batches[Name]
  : Calls[Name] extends api.Call
    ? api.CallInput<Calls[Name]>
    : never;

/** What a method gives, such as `Output<'getContext'>`. */
export type Output<Name extends keyof Calls> = Calls[Name] extends api.Call
  ? api.CallOutput<Calls[Name]>
  : never;

/** The input may be left out when none of its fields is required. */
type Arguments<Fields> =
  Record<never, never> extends Fields
    ? [input?: Fields, options?: RequestOptions]
    : [input: Fields, options?: RequestOptions];

export type Method<Name extends keyof Calls> = (...args: Arguments<Input<Name>>) => Promise<Output<Name>>;

type PageOf<Name extends keyof Calls> = Extract<Output<Name>, api.Page<unknown>>;

export type ListMethod<Name extends keyof Calls> = (...args: Arguments<Input<Name>>) => Paged<PageOf<Name>>;
