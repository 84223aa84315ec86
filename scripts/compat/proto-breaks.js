import { buf } from '../buf.js';

/** What `buf breaking` finds in a folder of protos, against a descriptor set. */
export function protoBreaks(baseline, folder) {
  try {
    buf('breaking', folder, '--against', baseline);
    return [];
  } catch (error) {
    if (!error.stdout) throw error;
    return error.stdout.trim().split('\n');
  }
}
