import { Combobox, Group, TextInput, useCombobox } from '@mantine/core';
import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Dialog } from './Dialog.js';
import { Aside } from './layout.js';
import classes from './ui.module.css';

export interface Choice {
  value: string;
  label: string;
  icon?: ReactNode;
  hint?: string;
}

interface PickerProps {
  title: string;
  placeholder: string;
  choices: (typed: string) => Choice[];
  nothing?: string;
  onType?: (typed: string) => void;
  onPick: (value: string) => void;
  onClose: () => void;
}

export const filterChoices = (choices: Choice[], typed: string) =>
  choices.filter(({ label }) => label.toLowerCase().includes(typed.trim().toLowerCase()));

/** Type to narrow, Enter to take the highlighted one. */
export function Picker({
  title,
  placeholder,
  choices,
  nothing = 'Nothing matches.',
  onType,
  onPick,
  onClose,
}: PickerProps) {
  const [typed, setTyped] = useState('');
  const combobox = useCombobox({ opened: true });
  const shown = choices(typed);
  const highlightFirst = useEffectEvent(() => combobox.selectFirstOption());
  const listed = shown.map(({ value }) => value).join();
  const [list, setList] = useState<HTMLElement | null>(null);
  useEffect(() => void highlightFirst(), [listed, list]);

  function pick(value: string) {
    onClose();
    onPick(value);
  }
  return (
    <Dialog title={title} onClose={onClose} size={560} yOffset="14vh">
      <Combobox store={combobox} onOptionSubmit={pick}>
        <Combobox.EventsTarget withExpandedAttribute>
          <TextInput
            autoFocus
            data-autofocus
            aria-label={placeholder}
            placeholder={placeholder}
            leftSection={<Search />}
            value={typed}
            onChange={({ target }) => {
              setTyped(target.value);
              onType?.(target.value);
            }}
          />
        </Combobox.EventsTarget>
        <Combobox.Options ref={setList} aria-label={title} mt="xs">
          {shown.map(({ value, label, icon, hint }) => (
            <Combobox.Option key={value} value={value} className={classes.option} px="xs" py={8} fz="sm">
              <Group gap="xs" wrap="nowrap">
                {icon}
                <Group flex={1} className="prose">
                  {label}
                </Group>
                {hint && <Aside>{hint}</Aside>}
              </Group>
            </Combobox.Option>
          ))}
        </Combobox.Options>
        {shown.length === 0 && (
          <Combobox.Empty role="status" p="md" fz="sm">
            {nothing}
          </Combobox.Empty>
        )}
      </Combobox>
    </Dialog>
  );
}
