import { TextInput, type TextInputProps } from '@mantine/core';

interface DayInputProps extends Omit<TextInputProps, 'value' | 'onChange'> {
  value: string | null;
  onChange: (time: string | null) => void;
}

/** Picks a day and gives its end in UTC, so that a commitment is not overdue on the day that it is due. */
export function DayInput({ value, onChange, ...props }: DayInputProps) {
  return (
    <TextInput
      {...props}
      type="date"
      max="9999-12-31"
      defaultValue={value?.slice(0, 10) ?? ''}
      onChange={({ target }) => onChange(target.value ? `${target.value}T23:59:59.000Z` : null)}
    />
  );
}
