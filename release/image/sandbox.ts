import { dirname, join } from 'node:path';
import type { Image } from './build.js';

const SYSTEM = ['/usr', '/bin', '/lib', '/lib64', '/sys', '/etc/ld.so.cache'];

/** The start of a command line that sees the system's programs and these files, read-only, and an empty folder. */
export function sandbox(files: Record<string, string>, writable: string): string[] {
  return [
    ...['bwrap', '--dev', '/dev', '--proc', '/proc', '--perms', '1777', '--tmpfs', writable],
    ...SYSTEM.flatMap((path) => ['--perms', '755', '--dir', dirname(path), '--ro-bind-try', path, path]),
    ...Object.entries(files).flatMap(([inside, outside]) => ['--ro-bind', outside, inside]),
    ...['--remount-ro', '/', '--die-with-parent'],
  ];
}

/** The start of a command line that runs as in a container of the image, on a host of the network. */
export function container(image: Image, host: string, hostsFile: string): string[] {
  const [uid, gid] = image.user.split(':');
  const files = { '/app': image.folder, '/node': join(process.execPath, '../..'), '/etc/hosts': hostsFile };
  return [
    ...['ip', 'netns', 'exec', host, ...sandbox(files, '/tmp'), '--chdir', '/app', '--unshare-pid'],
    ...['--setenv', 'PATH', '/node/bin:/usr/bin', '--setenv', 'HOME', '/home/node'],
    ...['setpriv', `--reuid=${uid}`, `--regid=${gid}`, '--clear-groups', '--inh-caps=-all'],
  ];
}
