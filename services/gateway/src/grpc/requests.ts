import { BinaryReader } from '@bufbuild/protobuf/wire';
import { VouchError } from '#contracts';
import { isFields, MOST_VALUES, tooManyValues, type Fields } from '../relay/json.js';
import type { Codec } from './services.js';

/** Runs before decoding, because 20 MB of empty messages would take gigabytes as objects. */
function refuseTooManyFields(bytes: Uint8Array): void {
  const reader = new BinaryReader(bytes);
  for (let fields = 1; reader.pos < reader.len; fields++) {
    if (fields > MOST_VALUES) throw tooManyValues();
    const [number, type] = reader.tag();
    reader.skip(type, number);
  }
}

/** Leaves out what was not set, as a JSON request would, and refuses the fields that this version does not know. */
function toFields(message: object, budget: { values: number }): Fields {
  const { _unknownFields = {}, ...known } = message as Fields & { _unknownFields?: object };
  const [tag] = Object.keys(_unknownFields);
  if (tag) throw new VouchError('invalid_request', `field number ${Number(tag) >>> 3}: unknown field.`);

  const convert = (value: unknown): unknown => {
    if (--budget.values < 0) throw tooManyValues();
    if (Array.isArray(value)) return value.map(convert);
    return isFields(value) && !(value instanceof Uint8Array) ? toFields(value, budget) : value;
  };
  // A Struct is the caller's own JSON, whose nulls and empty lists mean something.
  const keep = (value: unknown): unknown => {
    if (--budget.values < 0) throw tooManyValues();
    if (typeof value === 'object' && value !== null) Object.values(value).forEach(keep);
    return value;
  };
  const convertField = (name: string, value: unknown) => (name === 'metadata' ? keep : convert)(value);
  const isSet = (value: unknown) => value != null && !(Array.isArray(value) && value.length === 0);
  return Object.fromEntries(
    Object.entries(known).flatMap(([name, value]) =>
      isSet(value) ? [[name, convertField(name, value)]] : [],
    ),
  );
}

export function decodeRequest(codec: Codec, bytes: Uint8Array): Fields {
  try {
    refuseTooManyFields(bytes);
    return toFields(codec.decode(bytes), { values: MOST_VALUES });
  } catch (error) {
    if (error instanceof VouchError) throw error;
    throw new VouchError('invalid_request', "The request is not this method's protobuf message.");
  }
}
