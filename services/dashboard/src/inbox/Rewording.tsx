import { Button, Group, NativeSelect, Stack, Textarea } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { Approval, MemoryType } from '#contracts';
import { api } from '../api/api.js';
import { DayInput } from '../ui/DayInput.js';
import { KeyHint, MOD } from '../ui/shortcuts.js';
import { Failure } from '../ui/states.js';
import { optionsOf, TYPE_NAMES } from '../ui/words.js';
import { approvalOf, supersededIn } from './changes.js';
import { reviews } from './inbox-state.js';
import type { ProposalProps } from './Proposal.js';

/** Unlike a plain approval this waits for the answer, so that a refusal shows beside the text. */
export function Rewording({ triage, candidate }: ProposalProps) {
  const draft = triage.draftOf(candidate);
  const ended = supersededIn(triage.changesOf(candidate));
  const approval = useMutation({ mutationFn: (input: Approval) => api.approveCandidate(input) });
  function onSuccess() {
    reviews.markDecided([candidate.id]);
    triage.moveOnFrom([candidate]);
  }
  function approve() {
    if (!approval.isPending) approval.mutate(approvalOf(candidate, draft, ended), { onSuccess });
  }
  function discard() {
    triage.change([candidate], { content: undefined, type: undefined, due_at: undefined });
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
      {(draft.type ?? candidate.type) === 'commitment' && (
        <DayInput
          label="Due"
          size="xs"
          maw={170}
          value={triage.dueOf(candidate)}
          onChange={(time) => triage.change([candidate], { due_at: time ?? undefined })}
        />
      )}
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
