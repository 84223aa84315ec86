import { Button, Group, NativeSelect, Stack, Textarea } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { MemoryType } from '#contracts';
import { api } from '../api/api.js';
import { KeyHint, MOD } from '../ui/shortcuts.js';
import { Failure } from '../ui/states.js';
import { optionsOf, TYPE_NAMES } from '../ui/words.js';
import { reviews } from './inbox-state.js';
import type { ProposalProps } from './Proposal.js';
import { approvalOf } from './use-triage.js';

/** Unlike a plain approval this waits for the answer, so that a refusal shows beside the text. */
export function Rewording({ triage, candidate }: ProposalProps) {
  const draft = triage.draftOf(candidate);
  const approval = useMutation({
    mutationFn: () => api.approveCandidate(approvalOf(candidate, draft)),
  });
  function onSuccess() {
    reviews.markDecided([candidate.id]);
    triage.moveOnFrom([candidate]);
  }
  function approve() {
    if (!approval.isPending) approval.mutate(undefined, { onSuccess });
  }
  function discard() {
    triage.change([candidate], { content: undefined, type: undefined });
    triage.setDoing(undefined);
  }
  return (
    <Stack
      gap="xs"
      onKeyDown={getHotkeyHandler([
        ['mod+Enter', approve],
        ['Escape', () => triage.setDoing(undefined)],
      ])}
    >
      <Textarea
        aria-label="Wording"
        size="md"
        autosize
        minRows={3}
        autoFocus
        dir="auto"
        onFocus={({ target }) => target.setSelectionRange(target.value.length, target.value.length)}
        value={draft.content ?? candidate.content ?? ''}
        onChange={({ target }) => triage.change([candidate], { content: target.value })}
      />
      <Failure error={approval.error} />
      <Group gap="xs" wrap="nowrap">
        <NativeSelect
          aria-label="Type"
          size="xs"
          flex={1}
          maw={170}
          mr="auto"
          data={optionsOf(TYPE_NAMES)}
          value={draft.type ?? candidate.type}
          onChange={({ target }) => triage.change([candidate], { type: target.value as MemoryType })}
        />
        <Button size="xs" variant="default" onClick={discard}>
          Discard
        </Button>
        <Button
          size="xs"
          loading={approval.isPending}
          rightSection={<KeyHint>{`${MOD} ↵`}</KeyHint>}
          onClick={approve}
        >
          Approve as edited
        </Button>
      </Group>
    </Stack>
  );
}
