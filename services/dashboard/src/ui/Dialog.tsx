import { Button, Group, Modal, type ModalProps, Stack } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useEffect, useState } from 'react';
import { Failure } from './states.js';

/** Open for as long as it is rendered, so that its fields start afresh each time. */
export function Dialog(props: Omit<ModalProps, 'opened'>) {
  const [opener] = useState(() => document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    },
    [opener],
  );
  return (
    <Modal opened returnFocus={false} transitionProps={{ duration: 0 }} padding="lg" radius="md" {...props} />
  );
}

interface FormDialogProps {
  title: string;
  submit: string;
  danger?: boolean;
  saving: { isPending: boolean; error: Error | null };
  onSubmit: () => void;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ title, submit, danger, saving, onSubmit, onClose, children }: FormDialogProps) {
  function send(event: SyntheticEvent) {
    event.preventDefault();
    if (!saving.isPending) onSubmit();
  }
  return (
    <Dialog title={title} onClose={onClose} closeOnClickOutside={false}>
      <Stack component="form" onSubmit={send}>
        {children}
        <Failure error={saving.error} />
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" color={danger ? 'red' : undefined} loading={saving.isPending}>
            {submit}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
