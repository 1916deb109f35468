// Whether staff have marked or commented since the student last looked, in this browser.
import {useEffect, useState} from 'preact/hooks';

import type {Assignment} from '../api/types';
import {useDraft} from './drafts';

const hasFeedback = ({feedback, comment, rubric, problems}: Assignment): boolean =>
  feedback !== undefined &&
  Boolean(
    comment ||
    feedback.overridden ||
    feedback.lines.length > 0 ||
    rubric.some(({score}) => score) ||
    problems.some((each) => each.comment || each.overridden),
  );

/** With `isShown` the feedback counts as read from then on, and stays new while the view lasts. */
export function useNewFeedback(course: string, assignment: Assignment, {isShown = false} = {}): boolean {
  const [seen, setSeen] = useDraft<string>(`feedback ${course}/${assignment.id}`);
  const [seenAtFirst] = useState(seen);
  const time = hasFeedback(assignment) ? assignment.feedback?.time : undefined;
  useEffect(() => {
    if (isShown && time) setSeen(time);
  }, [time]);
  return time !== undefined && time !== (isShown ? seenAtFirst : seen);
}
