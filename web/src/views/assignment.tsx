import type {JSX} from 'preact';

import {useAssignment} from '../api/hooks';
import type {InAssignment} from '../api/types';
import {AssignmentHeading, Due} from '../components/assignment_heading';
import {number, outOf, when} from '../components/format';
import {Faint, Figures, Pending, Section} from '../components/layout';
import {RejudgeButton} from '../components/rejudge_button';
import {Table} from '../components/table';
import {hasResult, Score} from '../components/verdict';
import {problemLink} from '../state/router';
import {Scoreboard} from './scoreboard';

export function AssignmentView(within: InAssignment): JSX.Element {
  const resource = useAssignment(within);
  const assignment = resource.data;
  if (!assignment) return <Pending page of={[resource]} />;
  const {withheld, deadline, closes, late_days_left: daysLeft = 0, late_days_spent: daysSpent = 0, team = []} = assignment;
  const isStudent = assignment.role === 'student';
  return <>
    <AssignmentHeading course={within.course} assignment={assignment} view="courses" />
    <Figures items={[
      isStudent && (withheld ? ['hidden', 'score, until it closes'] : [assignment.excused ? 'excused' : outOf(assignment.score, assignment.max_score), 'score']),
      (deadline ?? closes) !== null && [<Due assignment={assignment} />, 'due'],
      deadline !== null && closes !== null && [when(closes), 'nothing is taken after'],
      isStudent && daysLeft + daysSpent > 0 && [daysLeft, daysSpent > 0 ? `late days left; ${daysSpent} spent here` : 'late days left']]} />
    <Section title="Problems">
      <Table label="Problems of the assignment" rows={assignment.problems} columns={[
        {title: 'Problem', cell: ({id, title, comment}) => <><a href={problemLink({...within, problem: id})}>{title}</a>{comment && <div class="comment lines">{comment}</div>}</>},
        isStudent && !withheld ? {title: 'Score', cell: (problem) => <>
          <Score score={hasResult(problem) ? problem.score : null} most={problem.max_score} />
          {problem.late_penalty ? <Faint> late: −{number(100 * problem.late_penalty)}%</Faint> : null}
        </>} : {title: 'Points', cell: (problem) => number(problem.max_score)},
        isStudent && {title: 'Attempts', cell: ({attempts, attempts_left: left}) => <>{attempts}{typeof left === 'number' && <Faint>, {left} left</Faint>}</>},
        !isStudent && {title: 'Version', cell: ({version}) => <code>{version?.slice(0, 12)}</code>},
        assignment.role === 'teacher' && {title: 'Results', cell: ({id}) => <RejudgeButton place={{...within, problem: id}} />}]} />
      {team.length > 1 && <p class="faint">Your team: {team.join(', ')}</p>}
    </Section>
    {(assignment.rubric.length > 0 || assignment.comment) && <Section title="Marked by staff">
      {assignment.rubric.map((part) => <p>{part.name}: {isStudent ? <Score score={part.score} most={part.max_score} /> : `${number(part.max_score)} points`}</p>)}
      {assignment.comment && <p class="comment lines">{assignment.comment}</p>}
    </Section>}
    {assignment.scoreboard && <Scoreboard {...within} />}
  </>;
}
