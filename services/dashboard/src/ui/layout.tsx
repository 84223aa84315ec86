import { Group, Stack, Text, Title } from '@mantine/core';
import { Fragment, type ReactNode, useEffect } from 'react';
import classes from './ui.module.css';

interface PageProps {
  title: string;
  beside?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function PageHeader({ title, beside, actions }: PageProps) {
  useEffect(() => {
    document.title = `${title} · Vouch`;
  }, [title]);
  return (
    <header className={classes.header}>
      <Group gap="xs">
        <Title>{title}</Title>
        {beside}
      </Group>
      <Group gap="xs">{actions}</Group>
    </header>
  );
}

export function Page({ children, ...header }: PageProps) {
  return (
    <div className={classes.page}>
      <PageHeader {...header} />
      <div className={classes.scroller} tabIndex={0}>
        <Stack className={classes.body} gap="xl">
          {children}
        </Stack>
      </div>
    </div>
  );
}

export function Section({ title, hint, actions, children }: Omit<PageProps, 'beside'> & { hint?: string }) {
  return (
    <Stack component="section" aria-label={title} gap="xs">
      <div>
        <Group justify="space-between" wrap="nowrap" align="end">
          <Title order={2} className="prose">
            {title}
          </Title>
          {actions}
        </Group>
        {hint && (
          <Text size="sm" c="dimmed" mt={2}>
            {hint}
          </Text>
        )}
      </div>
      {children}
    </Stack>
  );
}

export const Columns = ({ children }: { children: ReactNode }) => (
  <div className={classes.columns}>{children}</div>
);
export const SideBySide = ({ children }: { children: ReactNode }) => (
  <div className={classes.pair}>{children}</div>
);
export const Rows = ({ children }: { children: ReactNode }) => <ul className={classes.rows}>{children}</ul>;

export const Aside = ({ children }: { children: ReactNode }) => (
  <Text size="xs" c="dimmed">
    {children}
  </Text>
);

/** Those without a value are left out. */
export function Properties({ of }: { of: Record<string, ReactNode> }) {
  return (
    <dl className={classes.properties}>
      {Object.entries(of)
        .filter(([, value]) => Boolean(value))
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
