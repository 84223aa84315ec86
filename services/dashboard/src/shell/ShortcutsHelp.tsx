import { Group, Stack } from '@mantine/core';
import { Dialog } from '../ui/Dialog.js';
import { Section, SideBySide } from '../ui/layout.js';
import { Key, MOD } from '../ui/shortcuts.js';

const SHORTCUTS = {
  Decide: {
    Approve: ['A'],
    Reject: ['R'],
    'Undo a rejection': ['Z'],
    'Edit the wording': ['E'],
    'Approve while editing': [MOD, 'Enter'],
    'Choose the scope': ['S'],
    "File in the old memory's scope": ['O'],
    'Supersede a memory': ['U'],
  },
  'Move and select': {
    'Next, previous': ['J', 'K'],
    Select: ['X'],
    'Select while moving': ['Shift', 'J', 'K'],
    'Select the session': ['Shift', 'X'],
    'Select all': [MOD, 'A'],
    'Clear the selection': ['Esc'],
    'Go to a page': [MOD, 'K'],
  },
};

export function ShortcutsHelp({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose} size={620}>
      <SideBySide>
        {Object.entries(SHORTCUTS).map(([title, shortcuts]) => (
          <Section key={title} title={title}>
            <Stack gap={8} pr="lg">
              {Object.entries(shortcuts).map(([action, keys]) => (
                <Group key={action} gap={4}>
                  <Group flex={1}>{action}</Group>
                  {keys.map((key) => (
                    <Key key={key}>{key}</Key>
                  ))}
                </Group>
              ))}
            </Stack>
          </Section>
        ))}
      </SideBySide>
    </Dialog>
  );
}
