import { Group, Paper, Stack } from '@mantine/core';
import type { Output } from '#client';
import { Aside } from '../ui/layout.js';
import { capitalised } from '../ui/words.js';
import classes from './overview.module.css';

export const SERIES = ['proposed', 'approved', 'rejected'] as const;

type Day = Output<'getOverview'>['days'][number];

const shortDate = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric', timeZone: 'UTC' });
const dateOf = (day: Day | undefined) => day && shortDate.format(new Date(day.date));
const describe = (day: Day) => `${dateOf(day)}: ${SERIES.map((name) => `${day[name]} ${name}`).join(', ')}`;

export function Chart({ days }: { days: Day[] }) {
  const highest = Math.max(1, ...days.flatMap((day) => SERIES.map((name) => day[name])));
  const active = days.filter((day) => SERIES.some((name) => day[name] > 0));
  return (
    <Paper p="md" radius="md">
      <Stack gap={6}>
        <Group gap="md">
          <Aside>{highest.toLocaleString('en')} a day</Aside>
          <Group gap="md" ml="auto">
            {SERIES.map((name) => (
              <Group key={name} gap={6}>
                <span className={`${classes.swatch} ${classes[name]}`} />
                <Aside>{capitalised(name)}</Aside>
              </Group>
            ))}
          </Group>
        </Group>
        <div
          className={classes.chart}
          role="img"
          aria-label={active.map(describe).join('. ') || 'No proposals'}
        >
          {days.map((day) => (
            <div key={day.date} className={classes.day} title={describe(day)}>
              {SERIES.map((name) => (
                <div
                  key={name}
                  className={classes[name]}
                  style={{ height: `${(day[name] / highest) * 100}%` }}
                />
              ))}
            </div>
          ))}
        </div>
        <Group justify="space-between">
          <Aside>{dateOf(days[0])}</Aside>
          <Aside>{dateOf(days.at(-1))}</Aside>
        </Group>
      </Stack>
    </Paper>
  );
}
