import type {Limits} from '../api/types';

export const number = (value: number | null | undefined): string =>
  (value === null || value === undefined ? '–' : String(Math.round(value * 100) / 100));
export const outOf = (score: number | null | undefined, most: number): string => `${number(score)} / ${number(most)}`;
export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
export const mebibytes = (kib: number): string => `${Math.round(kib / 102.4) / 10} MiB`;
export const limitsText = (limits: Limits): string => `${limits.time_ms / 1000} s, ${mebibytes(limits.memory_kib)}`;

const TIME = new Intl.DateTimeFormat([], {year: 'numeric', month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit', timeZoneName: 'short'});
/** In the browser's time zone, which it names. */
export const when = (time: string | null): string => (time ? TIME.format(new Date(time)) : '');

/** "in 3 days". It rounds towards now, so that it never promises more time than there is. */
export function fromNow(time: string): string {
  const minutes = (Date.parse(time) - Date.now()) / 60_000;
  const [size, unit] = Math.abs(minutes) >= 2880 ? [1440, 'day' as const] : Math.abs(minutes) >= 120 ? [60, 'hour' as const] : [1, 'minute' as const];
  return new Intl.RelativeTimeFormat('en').format(Math.trunc(minutes / size), unit);
}
