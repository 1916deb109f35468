import {itemsIn, type Keys, keysIn, textIn} from './yaml_text';

export const isYes = (value: Keys[string], fallback: boolean): boolean =>
  value ? /^(true|yes|on)$/i.test(textIn(value)) : fallback;

function lateness(keys: Keys): string {
  const late = keysIn(keys.late);
  if (!keys.deadline || keys.deadline === keys.closes) return '';
  if (!late.penalty) return 'Late work loses nothing.';
  const per = late.per ? ` for each ${textIn(late.per).replace(/^1d$/, 'day').replace(/^1h$/, 'hour')} begun` : '';
  return `Late work loses ${textIn(late.penalty)}${per}${late.max ? `, up to ${textIn(late.max)}` : ''}${late.grace ? `, after ${textIn(late.grace)} of grace` : ''}.`;
}

/** What a student will meet, from an assignment's file. */
export function assignmentInWords(keys: Keys, zone: string): string {
  const text = (key: string): string => textIn(keys[key]);
  const count = itemsIn(keys.problems).length;
  const attempt = text('attempt') || (keys.scoreboard ? 'best' : 'last');
  return [
    `Students get ${count} ${count === 1 ? 'problem' : 'problems'} ${keys.opens ? `at ${text('opens')}` : 'at once'}${keys.deadline ? `, due ${text('deadline')}` : ''}.`,
    lateness(keys),
    keys.closes ? `Nothing is taken after ${text('closes')}.` : 'It never closes.',
    `They have ${keys.max_attempts ? `up to ${text('max_attempts')}` : 'unlimited'} attempts at each problem, and the ${attempt} counts.`,
    text('results') === 'after_close'
      ? "Until everyone has finished, they see only the samples' results."
      : 'They see their results at once.',
    keys.release_tests &&
      `They see the hidden tests ${text('release_tests') === 'after_close' ? 'after the close' : `from ${text('release_tests')}`}.`,
    !isYes(keys.release_marks, true) && 'They see no marks or comments from staff yet.',
    keys.regrades_until && `They can ask for a regrade until ${text('regrades_until')}.`,
    zone && `Times are in ${zone}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
