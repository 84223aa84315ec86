import { notifications } from '@mantine/notifications';
import { plainError } from './plain-errors.js';

const look = { withBorder: true, closeButtonProps: { 'aria-label': 'Dismiss' } };

export function notify(message: string) {
  notifications.show({ ...look, message, color: 'green', role: 'status' });
}

/** It stays until it is dismissed. */
export function warn(message: string) {
  notifications.show({ ...look, message, color: 'yellow', autoClose: false });
}

export function notifyFailure({ message }: { message: string }, title = 'That did not work') {
  notifications.show({ ...look, title, message: plainError(message), color: 'red', autoClose: 10_000 });
}
