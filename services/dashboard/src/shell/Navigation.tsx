import { Badge, Group, Text, UnstyledButton } from '@mantine/core';
import { Keyboard, Search } from 'lucide-react';
import { Fragment } from 'react';
import { Link, useLocation } from 'wouter';
import { useInbox } from '../inbox/inbox-state.js';
import { useMe } from '../session/me.js';
import logo from '../ui/logo.svg';
import { KeyHint, MOD } from '../ui/shortcuts.js';
import { AccountMenu } from './AccountMenu.js';
import type { PageEntry } from './pages.js';
import classes from './shell.module.css';

export function Brand() {
  return (
    <Group gap={8} wrap="nowrap" miw={0}>
      <img src={logo} alt="" width={22} height={22} />
      <Text fw={600} fz={15} flex="none">
        Vouch
      </Text>
      <Text size="xs" c="dimmed" truncate>
        {useMe().workspace}
      </Text>
    </Group>
  );
}

interface NavigationProps {
  pages: PageEntry[];
  onNavigate: () => void;
  onOpen: (dialog: 'go' | 'help' | 'profile') => void;
}

export function Navigation({ pages, onNavigate, onOpen }: NavigationProps) {
  const [location] = useLocation();
  const { waiting } = useInbox();
  return (
    <nav className={classes.navigation} aria-label="Pages">
      <Group h="var(--bar-height)" px={6} mb={-10} className="wide-only">
        <Brand />
      </Group>
      {pages.map(({ path, title, icon: Icon, group }, index) => (
        <Fragment key={path}>
          {group !== pages[index - 1]?.group && <div className={classes.group}>{group}</div>}
          <Link
            href={path}
            className={classes.link}
            aria-current={location.startsWith(path) ? 'page' : undefined}
            onClick={onNavigate}
          >
            <Icon />
            {title}
            {path === '/inbox' && waiting > 0 && (
              <Badge color="indigo" ml="auto">
                {waiting.toLocaleString('en')}
              </Badge>
            )}
          </Link>
        </Fragment>
      ))}
      <Group flex={1} mih="lg" />
      <UnstyledButton className={`${classes.link} wide-only`} onClick={() => onOpen('go')}>
        <Search /> Go to
        <span className={classes.end}>
          <KeyHint>{`${MOD} K`}</KeyHint>
        </span>
      </UnstyledButton>
      <UnstyledButton className={`${classes.link} wide-only`} onClick={() => onOpen('help')}>
        <Keyboard /> Shortcuts
        <span className={classes.end}>
          <KeyHint>?</KeyHint>
        </span>
      </UnstyledButton>
      <AccountMenu onProfile={() => onOpen('profile')} />
    </nav>
  );
}
