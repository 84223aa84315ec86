// Follows deploy/Dockerfile with no container engine. An instruction that it does not know is an error.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../cli/src/package.js';
import { run } from '../../cli/src/processes/run.js';
import { type Env, testEnv, withoutNpmSettings } from '../../testing/index.js';

export interface Image {
  /** What the last stage has in /app. */
  folder: string;
  env: Env;
  user: string;
  entrypoint: string[];
}

const COPY_CONTEXT = 'tar --create --anchored --exclude-from=.dockerignore $(ls -A) | tar --extract -C "$0"';

export async function buildImage(scratch: string): Promise<Image> {
  const stages = new Map<string, string>();
  const image: Image = { folder: '', env: {}, user: '0:0', entrypoint: [] };
  const env = Object.fromEntries(
    Object.entries(withoutNpmSettings(testEnv())).filter(([name]) => !name.startsWith('VOUCH_')),
  );
  const lines = readFileSync(join(packageRoot, 'deploy/Dockerfile'), 'utf8').split('\n');
  for (const line of lines.filter((text) => /^[^#]/.test(text))) {
    console.log(line);
    const [instruction = '', ...words] = line.split(' ');
    const [first = '', second = '', third = ''] = words;
    if (instruction === 'FROM') {
      const base = `node:${parseInt(process.versions.node)}-`;
      assert(first.startsWith(base), `Run this on the Node of ${first}.`);
      stages.set(third, (image.folder = join(scratch, `stage-${stages.size}`)));
      mkdirSync(image.folder);
    } else if (line === 'COPY . .') {
      await run('sh', ['-c', COPY_CONTEXT, image.folder], { cwd: packageRoot });
    } else if (instruction === 'COPY') {
      const stage = stages.get(first.replace('--from=', ''));
      assert(stage, `There is no stage for ${first}.`);
      const target = join(image.folder, third);
      mkdirSync(third.endsWith('/') ? target : join(target, '..'), { recursive: true });
      await run('cp', ['--archive', '--link', second.replace('/app', stage), target]);
    } else if (instruction === 'RUN') {
      await run('sh', ['-c', words.join(' ')], { cwd: image.folder, env });
    } else if (instruction === 'ENV') {
      for (const [name = '', value] of words.map((word) => word.split('='))) image.env[name] = value;
    } else if (instruction === 'USER') {
      image.user = first;
    } else if (instruction === 'ENTRYPOINT') {
      image.entrypoint = JSON.parse(words.join(' ')) as string[];
    } else {
      assert(/^(WORKDIR \/app$|EXPOSE |CMD )/.test(line), `This check cannot follow: ${line}`);
    }
  }
  return image;
}
