// The replies that docs/openapi.yaml describes, as far as the app reads them.

export type Verdict = 'AC' | 'WA' | 'TLE' | 'MLE' | 'OLE' | 'RE' | 'CE' | 'JE' | 'SKIP';
export type Role = 'student' | 'assistant' | 'teacher';

export interface SourceFile { name: string; text: string }
export interface Place { course?: string; assignment?: string; problem: string }
export interface InAssignment { course: string; assignment: string }
export interface Language { id: string; name: string; extensions: string[]; preferred: boolean; secondary: boolean; only_where_named: boolean; available: boolean }
export interface Me { name: string; full_name: string; staff: boolean; teaches: boolean; courses: number; draft_key: string; languages: Language[] }

export interface Limits { time_ms: number; memory_kib: number; time_multiple?: number }
export interface Best { score: number | null; attempts: number; waiting?: boolean }
export interface ProblemSummary { id: string; title: string; limits: Limits; max_score: number; closed?: boolean }
export interface Statement { language: string; html: string; samples_shown?: number }
export interface Sample { name: string; input: string; answer: string; interaction?: string; attachments?: {title: string; text: string}[] }
export interface Problem extends ProblemSummary {
  statements: Statement[];
  samples: Sample[];
  language_limits: Record<string, Limits>;
  takes_input?: boolean;
  languages?: string[];
  starter?: Record<string, SourceFile[]>;
  parts?: {languages: string[]; files: string[]};
}

/** What the daemon has made of a student's files. */
export interface Intake {
  files: SourceFile[];
  /** The names of those whose encoding is not known. */
  undecoded: string[];
  ignored: {name: string; reason: string}[];
  /** Null if the files do not say. */
  language: string | null;
}

export interface TestResult {
  name: string;
  group: string;
  verdict: Verdict;
  visible: boolean;
  /** Both are null where a student may not see them. */
  time_ms: number | null;
  memory_kib: number | null;
  message: string;
  stderr: string;
}
export interface Check { name: string; passed: boolean; score: number; max_score: number; message: string }
export interface Diagnosis { message: string; file: string | null; line: number | null }
export interface Example {
  input: string | null;
  expected: string | null;
  actual: string | null;
  verdict: Verdict | null;
  message: string;
  diff?: string;
  dialogue?: string;
  expected_dialogue?: string;
}
export interface Grade extends Limits {
  verdict: Verdict;
  score: number | null;
  max_score: number;
  time_limit_ms: number;
  memory_limit_kib: number;
  compile_log: string;
  message: string;
  groups: {name: string; score: number | null; max_score: number}[];
  tests: TestResult[];
  cost?: number;
  checks?: Check[];
  counterexample?: Example;
  diagnosis?: Diagnosis;
}

export interface LineComment { id: number; file: string; line: number; text: string; author: string }
export interface SubmissionSummary extends Place {
  id: number;
  status: 'queued' | 'running' | 'done';
  user: string;
  full_name: string;
  language: string;
  submitted: string;
  verdict: Verdict | null;
  score: number | null;
  max_score: number;
  withheld?: boolean;
}
export interface Submission extends SubmissionSummary {
  result: Grade | null;
  progress?: Grade;
  explaining: boolean;
  waiting_for?: string;
  comments?: LineComment[];
}

export interface RunCase extends Example, Limits { name: string; note: string; stderr: string }
export interface RunResult { compiled: boolean; compile_log: string; checks: Check[]; cases: RunCase[]; diagnosis: Diagnosis | null }
export interface Run { result: RunResult | {failure: string} | null }

export interface RubricPart { name: string; max_score: number; score?: number | null }
export interface AssignedProblem {
  id: string;
  title: string;
  max_score: number;
  version?: string;
  score?: number | null;
  handed_in?: boolean;
  /** Without judge errors, which use no attempt. */
  attempts?: number;
  attempts_left?: number | null;
  late_penalty?: number | null;
  comment?: string;
}
/** The optional fields are a student's own. */
export interface Assignment {
  id: string;
  title: string;
  course_title: string;
  role: Role;
  opens: string | null;
  deadline: string | null;
  closes: string | null;
  closed: boolean;
  max_score: number;
  scoreboard: boolean;
  tests_shown: boolean;
  problems: AssignedProblem[];
  rubric: RubricPart[];
  score?: number | null;
  withheld?: boolean;
  excused?: boolean;
  extended?: boolean;
  comment?: string;
  late_days_left?: number;
  late_days_spent?: number;
  team?: string[];
}
export interface Course { id: string; title: string; role: Role; assignments: Assignment[]; error?: string | null }
export interface Member { name: string; full_name: string; role: Role; left: boolean }

export interface Note { blocking: boolean; text: string; advice: string }
export interface Decision {
  extension?: string | null;
  extra_time?: string | null;
  score?: number | null;
  excused?: boolean | null;
  waive_late?: boolean | null;
  comment?: string | null;
  rubric?: Record<string, number | null> | null;
  problems?: Record<string, {score?: number | null; comment?: string | null} | null> | null;
}
export interface StudentGrade {
  id: string;
  name: string;
  score: number | null;
  max_score: number;
  status: string;
  late: boolean | null;
  overridden: boolean;
  team: string | null;
  notes: Note[];
  rubric?: RubricPart[];
  decision: Decision | null;
  problems: {problem: string; score: number | null; max_score: number; late: boolean | null; overridden: boolean; submission: number | null; attempts: number}[];
}
export interface SimilarPair { problem: string; first: string; second: string; overlap: number; lines: [number[][], number[][]] }
export interface Gradebook {
  notes: Note[];
  students: StudentGrade[];
  mistakes: {problem: string; students: string[]; example: Example; diagnosis: Diagnosis | null}[];
  similar: SimilarPair[];
}
export interface Queue {
  queued: number;
  running: number;
  rejudging: number;
  longest_wait_ms: number;
  workers: {name: string; slots: number; languages: string[]}[];
  open_rejudges: number[];
  problems: {id: string; version: string; error: string | null}[];
}
