const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto', style: 'short' });
const day = new Intl.DateTimeFormat('en', { dateStyle: 'medium' });
const utcDay = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeZone: 'UTC' });
const moment = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'medium' });

function nearness(time: Date) {
  const minutes = Math.round((time.getTime() - Date.now()) / 60_000);
  const hours = Math.round(minutes / 60);
  if (minutes === 0) return 'just now';
  if (Math.abs(minutes) < 60) return relative.format(minutes, 'minute');
  if (Math.abs(hours) < 24) return relative.format(hours, 'hour');
  return Math.abs(hours) < 7 * 24 ? relative.format(Math.round(hours / 24), 'day') : day.format(time);
}

const FORMATS = { near: nearness, day: day.format, utcDay: utcDay.format, moment: moment.format };

export const hasPassed = (time: string) => Date.parse(time) <= Date.now();

export function When({ time, as = 'near' }: { time: string; as?: keyof typeof FORMATS }) {
  const date = new Date(time);
  return (
    <time dateTime={time} title={moment.format(date)}>
      {FORMATS[as](date)}
    </time>
  );
}
