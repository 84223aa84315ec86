import { Avatar, Menu, Text, UnstyledButton, useMantineColorScheme } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Check, ChevronsUpDown, LogOut, Monitor, Moon, Sun, UserRound } from 'lucide-react';
import { reviews } from '../inbox/inbox-state.js';
import { useMe } from '../session/me.js';
import { signOut } from '../session/session.js';
import { Aside } from '../ui/layout.js';
import { notifyFailure } from '../api/notify.js';
import { ROLE_NAMES } from '../ui/words.js';
import classes from './shell.module.css';

const THEMES = [
  { scheme: 'light', name: 'Light', icon: Sun },
  { scheme: 'dark', name: 'Dark', icon: Moon },
  { scheme: 'auto', name: 'As the system', icon: Monitor },
] as const;

export function AccountMenu({ onProfile }: { onProfile: () => void }) {
  const { person } = useMe();
  // Pausing transitions would inject a <style> tag, which the content security policy refuses.
  const { colorScheme, setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const leave = useMutation({
    mutationFn: () => reviews.flush().then(signOut),
    onError: (error) => notifyFailure(error, 'You are still signed in'),
  });
  return (
    <Menu position="top-start" width={196} shadow="md" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <UnstyledButton className={classes.link} mt={6}>
          <Avatar name={person.name} color="indigo" size={28} aria-hidden />
          <Text component="div" size="sm" lh={1.3} miw={0} flex={1}>
            <Text inherit fw={500} truncate>
              {person.name}
            </Text>
            <Aside>{ROLE_NAMES[person.role]}</Aside>
          </Text>
          <ChevronsUpDown />
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        {THEMES.map(({ scheme, name, icon: Icon }) => (
          <Menu.Item
            key={scheme}
            leftSection={<Icon />}
            rightSection={scheme === colorScheme && <Check />}
            onClick={() => setColorScheme(scheme)}
          >
            {name}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item leftSection={<UserRound />} onClick={onProfile}>
          Your profile
        </Menu.Item>
        <Menu.Item leftSection={<LogOut />} onClick={() => leave.mutate()}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
