import { ActionIcon, Drawer, Group } from '@mantine/core';
import { Menu, SearchX } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { Redirect, Route, Switch, useLocation } from 'wouter';
import { InboxProvider } from '../inbox/inbox-state.js';
import { UndoBar } from '../inbox/UndoBar.js';
import { useMe } from '../session/me.js';
import { Page } from '../ui/layout.js';
import { filterChoices, Picker } from '../ui/Picker.js';
import { useShortcuts } from '../ui/shortcuts.js';
import { Empty, Loading } from '../ui/states.js';
import { CrashBoundary } from './CrashBoundary.js';
import { Brand, Navigation } from './Navigation.js';
import { pagesFor } from './pages.js';
import classes from './shell.module.css';
import { ShortcutsHelp } from './ShortcutsHelp.js';

const Profile = lazy(() => import('../people/Profile.js'));

export function Shell() {
  const me = useMe();
  const pages = pagesFor(me.person.role);
  const [location, navigate] = useLocation();
  const [open, setOpen] = useState<'menu' | 'go' | 'help' | 'profile'>();
  const close = () => setOpen(undefined);
  useShortcuts({
    'mod+k': () => setOpen('go'),
    'shift+?': () => setOpen('help'),
    '?': () => setOpen('help'),
  });

  const navigation = <Navigation pages={pages} onNavigate={close} onOpen={setOpen} />;
  return (
    <InboxProvider>
      <div className={classes.shell}>
        <a href="#main" className={`${classes.skip} screen-only`}>
          Skip to the page
        </a>
        <div className={`${classes.sidebar} wide-only screen-only`}>{navigation}</div>
        <Group component="header" className={`${classes.topbar} phone-only screen-only`} gap="xs">
          <ActionIcon
            variant="subtle"
            color="gray"
            size="lg"
            aria-label="Menu"
            onClick={() => setOpen('menu')}
          >
            <Menu />
          </ActionIcon>
          <Brand />
        </Group>
        <main id="main" tabIndex={-1} className={classes.main}>
          <CrashBoundary key={location.split('/')[1]}>
            <Suspense fallback={<Loading />}>
              <Switch>
                <Route path="/">
                  <Redirect to={me.writable.length > 0 ? '/inbox' : '/memories'} replace />
                </Route>
                {pages.map(({ path, component: Component }) => (
                  <Route key={path} path={`${path}/:id?`}>
                    <Component />
                  </Route>
                ))}
                <Route>
                  <Page title="Not found">
                    <Empty icon={SearchX} title="There is no such page for you">
                      Check the address, or ask the owner if you need a role that can open it.
                    </Empty>
                  </Page>
                </Route>
              </Switch>
            </Suspense>
          </CrashBoundary>
        </main>
      </div>
      <UndoBar />
      <Drawer
        opened={open === 'menu'}
        onClose={close}
        size={280}
        title="Menu"
        styles={{ body: { padding: 0, height: 'calc(100% - 60px)' } }}
      >
        {navigation}
      </Drawer>
      <Suspense>{open === 'profile' && <Profile onClose={close} />}</Suspense>
      {open === 'help' && <ShortcutsHelp onClose={close} />}
      {open === 'go' && (
        <Picker
          title="Go to"
          placeholder="Find a page"
          choices={(typed) =>
            filterChoices(
              pages.map(({ path, title, icon: Icon }) => ({ value: path, label: title, icon: <Icon /> })),
              typed,
            )
          }
          onPick={navigate}
          onClose={close}
        />
      )}
    </InboxProvider>
  );
}
