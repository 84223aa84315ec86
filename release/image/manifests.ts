// What Compose and the chart tell a container to run, read with the tools that deploy/check.sh installs.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../cli/src/package.js';
import { userCache } from '../../cli/src/programs/obtain.js';
import type { Env } from '../../testing/index.js';

export interface ComposeService {
  image: string;
  command: string[];
  environment: Env;
  healthcheck?: { test: string[] };
}

interface Job {
  spec: { template: { spec: { containers: [{ args: string[]; env: { name: string; value: string }[] }] } } };
}

const tool = (name: string, args: string[], cwd: string, input?: string) =>
  execFileSync(join(userCache(), '../deploy-tools/bin', name), args, { cwd, input, encoding: 'utf8' });

/** Makes `.env` with the very commands that the docs give. */
export function composeServices(scratch: string): Record<string, ComposeService> {
  const docs = readFileSync(join(packageRoot, 'docs/operations.md'), 'utf8');
  const [commands = 'exit 1'] = /^for name in .*?>> \.env$/ms.exec(docs) ?? [];
  execFileSync('sh', ['-c', commands], { cwd: scratch });
  copyFileSync(join(packageRoot, 'docker-compose.yml'), join(scratch, 'docker-compose.yml'));
  const config = tool('docker-compose', ['config', '--format=json'], scratch);
  return (JSON.parse(config) as { services: Record<string, ComposeService> }).services;
}

/** Its environment lacks what the Secret adds. */
export function migrationJob(): { args: string[]; env: Env } {
  const values =
    'image.repository=vouch,existingSecret=vouch,publicUrl=http://vouch.test,qdrant.url=http://qdrant:6333';
  const template = [
    'template',
    'deploy/helm/vouch',
    '--show-only=templates/migration.yaml',
    `--set=${values}`,
  ];
  const toJson = ['label', '--local', '--filename=-', '--output=json', 'unused-'];
  const job = JSON.parse(tool('kubectl', toJson, packageRoot, tool('helm', template, packageRoot))) as Job;
  const [{ args, env }] = job.spec.template.spec.containers;
  return { args, env: Object.fromEntries(env.map(({ name, value }) => [name, value])) };
}
