import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.layer.css';
import '@mantine/dropzone/styles.layer.css';
import '@mantine/notifications/styles.layer.css';
import './ui/theme.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { lazy, StrictMode, Suspense } from 'react';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/queries.js';
import { SessionGate } from './session/SessionGate.js';
import { Shell } from './shell/Shell.js';
import { allowOnlySinglePresses } from './ui/single-presses.js';
import { theme } from './ui/theme.js';

const ConsentPage = lazy(() => import('./consent/ConsentPage.js'));

allowOnlySinglePresses();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    {/* Mantine's generated <style> tags are off, since the content security policy refuses them. */}
    <MantineProvider
      theme={theme}
      defaultColorScheme="auto"
      withCssVariables={false}
      withGlobalClasses={false}
    >
      <QueryClientProvider client={queryClient}>
        <SessionGate>
          {location.pathname === '/consent' ? (
            <Suspense>
              <ConsentPage />
            </Suspense>
          ) : (
            <Shell />
          )}
        </SessionGate>
        <Notifications className="screen-only" position="bottom-right" limit={3} />
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
