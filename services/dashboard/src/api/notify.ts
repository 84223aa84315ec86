import { notifications } from '@mantine/notifications';

const look = { withBorder: true, closeButtonProps: { 'aria-label': 'Dismiss' } };

export function notify(message: string) {
  notifications.show({ ...look, message, color: 'green', role: 'status' });
}

export function notifyFailure({ message }: { message: string }, title = 'That did not work') {
  notifications.show({ ...look, title, message, color: 'red', autoClose: 10_000 });
}
