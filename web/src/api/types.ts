// The API's types. schema.d.ts is generated from docs/openapi.yaml by scripts/lint, and the browser tests hold real replies to that file.
import type * as Api from './schema';

export type * from './schema';

/** The app always asks for a course's details. */
export type CourseDetails = Omit<Api.Course, 'assignments'> & {assignments: Api.Assignment[]};
export interface Place {
  course?: string;
  assignment?: string;
  problem: string;
}
export interface InAssignment {
  course: string;
  assignment: string;
}
