import type {Place} from '../api/types';
import {Observable} from './observable';

export interface Address {
  parts: string[];
  query: URLSearchParams;
}

type Query = Record<string, string | number | undefined>;

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function current(): Address {
  const [path = '', query] = location.hash.slice(2).split('?');
  return {parts: path.split('/').filter(Boolean).map(decoded), query: new URLSearchParams(query)};
}

export const address = new Observable(current());
addEventListener('hashchange', () => address.set(current()));

/** "a/b?c=d", for the API. Empty parameters are left out. */
export function route(parts: (string | number)[], query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return parts.map(encodeURIComponent).join('/') + (search && `?${search}`);
}

/** The same for a view. */
export const link = (parts: (string | number)[], query: Query = {}): string => `#/${route(parts, query)}`;

export const assignmentParts = (course: string, assignment: string): string[] => ['courses', course, 'assignments', assignment];

export const problemParts = ({course, assignment, problem}: Place): string[] => [
  ...(course && assignment ? assignmentParts(course, assignment) : []),
  'problems',
  problem,
];

export const problemLink = ({course, assignment, problem}: Place, query: Query = {}): string =>
  link(course && assignment ? ['courses', course, assignment, problem] : ['problems', problem], query);

/** Drops any other fields, so that it can serve as a query. */
export const placeOf = ({course, assignment, problem}: Place): Place & Query => ({course, assignment, problem});
