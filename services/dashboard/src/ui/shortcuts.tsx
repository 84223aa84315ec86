import { getHotkeyHandler, useWindowEvent } from '@mantine/hooks';
import classes from './ui.module.css';

const TAKES_KEYS = 'input:not([type=checkbox]), textarea, select, [role=menu]';

export const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

/** Page-wide keys. They rest while someone types or a dialog is open. */
export function useShortcuts(keys: Record<string, (event: { repeat: boolean }) => void>) {
  useWindowEvent('keydown', (event) => {
    if (!(event.target instanceof Element) || !event.target.isConnected) return;
    const isPassedOn = event.key.length === 1 && event.target.matches('[data-passes-letters]');
    if ((event.target.closest(TAKES_KEYS) && !isPassedOn) || document.querySelector('[role=dialog]')) return;
    getHotkeyHandler(Object.entries(keys))(event);
  });
}

export const Key = ({ children }: { children: string }) => <kbd className={classes.key}>{children}</kbd>;

/** On a button, where it is no part of the name. */
export const KeyHint = ({ children }: { children: string }) => (
  <span aria-hidden className="wide-only">
    <Key>{children}</Key>
  </span>
);
