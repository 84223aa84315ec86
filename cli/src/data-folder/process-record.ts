import { startOf } from '../processes/identity.js';
import type { DataFolder } from './data-folder.js';

const recordOf = (data: DataFolder, pid: number) => `${pid} ${data.identity} ${startOf(pid) ?? 'ended'}`;

export function recordProcess(data: DataFolder, name: string, pid: number): void {
  data.write(`run/${name}.pid`, recordOf(data, pid));
}

export function forgetProcess(data: DataFolder, name: string): void {
  data.remove(`run/${name}.pid`);
}

/** The recorded process, if that very one still runs: not a later one with its id, nor one of a folder that was copied. */
export function recordedProcess(data: DataFolder, name: string): number | undefined {
  const record = data.read(`run/${name}.pid`) ?? '';
  const pid = Number.parseInt(record);
  return pid > 0 && startOf(pid) && record === recordOf(data, pid) ? pid : undefined;
}
