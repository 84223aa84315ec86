import { Button, Group } from '@mantine/core';
import { FolderInput } from 'lucide-react';
import { useMe } from '../session/me.js';
import { KeyHint } from '../ui/shortcuts.js';
import { supersededIn } from './changes.js';
import classes from './inbox.module.css';
import type { Triage } from './use-triage.js';

export function ActionBar({ triage }: { triage: Triage }) {
  const me = useMe();
  const { targets, selected, setDoing, onePane } = triage;
  const canApprove = me.writable.length > 0;
  const [scope, ...otherScopes] = new Set(
    targets.filter(({ action }) => action === 'add').map(triage.scopeOf),
  );
  const amount = selected.length > 0 ? ` ${selected.length.toLocaleString('en')}` : '';
  const supersedes = targets.some((target) => supersededIn(triage.changesOf(target)).length > 0);
  const button = (key: string) => ({
    size: onePane ? 'sm' : 'xs',
    variant: 'default',
    disabled: triage.doing === 'edit',
    rightSection: onePane ? undefined : <KeyHint>{key}</KeyHint>,
    'aria-keyshortcuts': key,
  });
  return (
    <div className={classes.actions}>
      {canApprove && scope && (
        <Button
          {...button('S')}
          maw={onePane ? undefined : 240}
          leftSection={<FolderInput />}
          onClick={() => setDoing('scope')}
        >
          {otherScopes.length > 0
            ? 'Several scopes'
            : me.canWrite(scope)
              ? `File in ${me.scopeName(scope)}`
              : 'Choose a scope'}
        </Button>
      )}
      {canApprove && scope && selected.length === 0 && (
        <Button {...button('U')} onClick={() => setDoing('supersede')}>
          Supersede
        </Button>
      )}
      <Group gap={8} ml="auto" grow={onePane} preventGrowOverflow={false} w={onePane ? '100%' : undefined}>
        <Button {...button('R')} onClick={triage.reject}>
          Reject{amount}
        </Button>
        {canApprove && scope && selected.length === 0 && (
          <Button {...button('E')} onClick={() => setDoing('edit')}>
            Edit
          </Button>
        )}
        {canApprove && (
          <Button {...button('A')} variant="filled" onClick={triage.approve}>
            Approve{amount}
            {supersedes && ' and supersede'}
          </Button>
        )}
      </Group>
    </div>
  );
}
