import type {Limits} from '../api/types';

export const number = (value: number | null | undefined): string =>
  value === null || value === undefined ? '–' : String(Math.round(value * 100) / 100);
export const outOf = (score: number | null | undefined, most: number): string => `${number(score)} / ${number(most)}`;
export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
export const mebibytes = (kib: number): string => `${Math.round(kib / 102.4) / 10} MiB`;
export const limitsText = (limits: Limits): string => `${limits.time_ms / 1000} s, ${mebibytes(limits.memory_kib)}`;

const TIME = new Intl.DateTimeFormat([], {
  year: 'numeric',
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
  timeZoneName: 'short',
});
/** In the browser's time zone, which it names. */
export const when = (time: string | null): string => (time ? TIME.format(new Date(time)) : '');

/** "in 3 days". It rounds towards now, so that it never promises more time than there is. */
export function fromNow(time: string): string {
  const minutes = (Date.parse(time) - Date.now()) / 60_000;
  if (Math.abs(minutes) < 1) return minutes > 0 ? 'in less than a minute' : 'just now';
  const [size, unit] =
    Math.abs(minutes) >= 2880
      ? [1440, 'day' as const]
      : Math.abs(minutes) >= 120
        ? [60, 'hour' as const]
        : [1, 'minute' as const];
  return new Intl.RelativeTimeFormat('en').format(Math.trunc(minutes / size), unit);
}

export const percent = (share: number): string => `${number(100 * share)}%`;

/** "1 day", "2 hours" or "90 minutes". */
export function period(ms: number): string {
  const units: [number, string][] = [
    [86_400_000, 'day'],
    [3_600_000, 'hour'],
    [60_000, 'minute'],
  ];
  const [size, unit] = units.find(([each]) => ms % each === 0) ?? [1000, 'second'];
  return plural(ms / size, unit);
}

export function median(scores: number[]): number | null {
  const sorted = [...scores].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return sorted.length === 0 ? null : ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}
