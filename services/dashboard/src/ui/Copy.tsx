import { Button } from '@mantine/core';
import { useTimeout } from '@mantine/hooks';
import { Check, Copy as CopyIcon } from 'lucide-react';
import { useState } from 'react';
import { notifyFailure } from '../api/notify.js';

interface CopyProps {
  text: string;
  label?: string;
  /** In a dialog, it takes the focus. */
  focused?: boolean;
}

export function Copy({ text, label = 'Copy', focused }: CopyProps) {
  const [copied, setCopied] = useState(false);
  const reset = useTimeout(() => setCopied(false), 2000);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      reset.start();
    } catch {
      notifyFailure({ message: 'The browser allows copying only over HTTPS. Select the text and copy it.' });
    }
  }
  return (
    <Button
      variant="default"
      size="xs"
      flex="none"
      data-autofocus={focused}
      leftSection={copied ? <Check /> : <CopyIcon />}
      onClick={() => void copy()}
    >
      {copied ? 'Copied' : label}
    </Button>
  );
}
