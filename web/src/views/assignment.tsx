import type {JSX} from 'preact';

import {useAssignment} from '../api/hooks';
import type {Assignment, InAssignment} from '../api/types';
import {AssignmentHeading, Due} from '../components/assignment_heading';
import {number, outOf, plural, when} from '../components/format';
import {Faint, Figures, Pending, Section} from '../components/layout';
import {RejudgeButton} from '../components/rejudge_button';
import {RulesInWords, ScoreOrigin} from '../components/rules';
import {Table} from '../components/table';
import {hasResult, Score} from '../components/verdict';
import {useNewFeedback} from '../state/feedback';
import {link, problemLink} from '../state/router';
import {AssignmentAudit} from './audit';
import {OwnRegrades} from './regrades';
import {Scoreboard} from './scoreboard';

function StaffFeedback({course, assignment}: {course: string; assignment: Assignment}): JSX.Element | null {
  const isNew = useNewFeedback(course, assignment, {isShown: true});
  const {rubric, comment, feedback} = assignment;
  if (rubric.length === 0 && !comment && !feedback?.lines.length) return null;
  return (
    <Section title={<>Marked by staff {isNew && <span class="tag">new</span>}</>}>
      {!assignment.marks_released && <p class="faint">The marks are not released yet.</p>}
      {feedback?.is_of_earlier_attempt && (
        <p class="remark">Staff marked an earlier attempt, and have not read your new one yet.</p>
      )}
      {rubric.map((part) => (
        <p>
          {part.name}:{' '}
          {assignment.role === 'student' ? (
            <Score score={part.score} most={part.max_score} />
          ) : (
            `${number(part.max_score)} points`
          )}
        </p>
      ))}
      {comment && <p class="comment lines">{comment}</p>}
      {feedback?.lines.map(({submission, comments}) => (
        <p>
          <a href={link(['submissions', submission])}>
            {plural(comments, 'comment')} on the lines of attempt #{submission}
          </a>
        </p>
      ))}
    </Section>
  );
}

export function AssignmentView(within: InAssignment): JSX.Element {
  const resource = useAssignment(within);
  const assignment = resource.data;
  if (!assignment) return <Pending page of={[resource]} />;
  const {withheld, deadline, closes, team = []} = assignment;
  const isStudent = assignment.role === 'student';
  return (
    <>
      <AssignmentHeading course={within.course} assignment={assignment} view="courses" />
      <Figures
        items={[
          isStudent &&
            (withheld
              ? ['hidden', 'score, until everyone has finished']
              : [
                  assignment.excused ? 'excused' : outOf(assignment.score, assignment.max_score),
                  assignment.feedback?.overridden ? 'score, set by staff' : 'score',
                ]),
          (deadline ?? closes) !== null && [<Due assignment={assignment} />, 'due'],
          deadline !== null && closes !== null && [when(closes), 'nothing is taken after'],
        ]}
      />
      <RulesInWords assignment={assignment} />
      {!isStudent && <AssignmentAudit {...within} />}
      <Section title="Problems">
        <Table
          label="Problems of the assignment"
          rows={assignment.problems}
          columns={[
            {
              title: 'Problem',
              cell: ({id, title, comment}) => (
                <>
                  <a href={problemLink({...within, problem: id})}>{title}</a>
                  {comment && <div class="comment lines">{comment}</div>}
                </>
              ),
            },
            isStudent && !withheld
              ? {
                  title: 'Score',
                  cell: (problem) => (
                    <>
                      <Score score={hasResult(problem) ? problem.score : null} most={problem.max_score} />
                      {problem.counts && (
                        <>
                          {' '}
                          from{' '}
                          <a class="in-text" href={link(['submissions', problem.counts])}>
                            #{problem.counts}
                          </a>
                        </>
                      )}
                      <ScoreOrigin problem={problem} />
                    </>
                  ),
                }
              : {title: 'Points', cell: (problem) => number(problem.max_score)},
            isStudent && {
              title: 'Attempts',
              cell: ({attempts, attempts_left: left}) => (
                <>
                  {attempts}
                  {typeof left === 'number' && <Faint>, {left} left</Faint>}
                </>
              ),
            },
            !isStudent && {title: 'Version', cell: ({version}) => <code>{version?.slice(0, 12)}</code>},
            assignment.role === 'teacher' && {
              title: 'Results',
              cell: ({id}) => <RejudgeButton place={{...within, problem: id}} />,
            },
          ]}
        />
        {team.length > 1 && <p class="faint">Your team: {team.join(', ')}</p>}
      </Section>
      <StaffFeedback course={within.course} assignment={assignment} />
      {isStudent && <OwnRegrades course={within.course} assignment={assignment} />}
      {assignment.scoreboard && <Scoreboard {...within} problems={assignment.problems} />}
    </>
  );
}
